"""Buttons, fields and dialogs, which any screen may use."""
