"""Odds and plans for the alternating game."""
