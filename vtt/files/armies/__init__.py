"""Army files."""
