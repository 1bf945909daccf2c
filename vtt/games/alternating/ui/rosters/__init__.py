"""The review of an imported roster."""
