"""Referee mode: its tool, its card, and the dialogs for refusals and dice."""
