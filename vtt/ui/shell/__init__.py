"""The window, its event loop, and the ways between its screens."""
