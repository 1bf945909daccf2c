"""Odds, and journeys priced in PA, for the action-points game."""
