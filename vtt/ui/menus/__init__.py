"""The main menu, the new-game screen, the settings and the help."""
