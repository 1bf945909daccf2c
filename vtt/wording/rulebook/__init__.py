"""The rules in our own words, from one source: for the window, the log and the manual."""
