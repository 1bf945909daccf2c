"""Sentences that are known by their gist, since they are too free in form for the grammar."""
