"""Sandtable: a virtual tabletop for miniature wargames."""
