"""Lines of sight and fields of view."""
