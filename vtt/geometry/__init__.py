"""Bases, distance, sight, routes and settling. Knows no rule."""
