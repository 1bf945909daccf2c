"""Scenario and variant files, and the position that a scenario starts from."""
