"""Bases, distances, sight, routes and placing. It knows no rule, and lengths are in the table's unit."""
