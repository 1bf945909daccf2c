"""The player's folders and settings, and writing a file there safely."""
