"""Editing the house rules, and choosing among variants."""
