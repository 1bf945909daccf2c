"""The table as a picture, off screen."""
