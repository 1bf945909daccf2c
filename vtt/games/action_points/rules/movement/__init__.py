"""B6-B9: moving, and crossing obstacles."""
