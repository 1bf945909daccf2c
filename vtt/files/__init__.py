"""Scenarios, stored states and the user's folders."""
