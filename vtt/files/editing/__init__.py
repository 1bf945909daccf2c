"""Edits of a scenario document. Each returns a new document, and leaves the old one as it was."""
