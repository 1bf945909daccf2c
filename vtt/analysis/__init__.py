"""Odds, fields of fire and move plans, all worked out from what one side knows."""
