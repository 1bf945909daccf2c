"""The bars, panels and cards round the table."""
