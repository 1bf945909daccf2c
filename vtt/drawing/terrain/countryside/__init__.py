"""The art of the 1944 countryside."""
