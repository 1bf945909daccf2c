"""The table and scenario editor."""
