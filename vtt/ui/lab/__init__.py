"""The playtest lab: setting up a study, following it, and looking at its games."""
