"""Timings, kept out of the tests. Run each from the root of the checkout."""
