"""Sandtable: a virtual tabletop for miniature wargames."""

import gc

# A full collection takes several frames of the window, or a dozen decisions of a bot, and bursts of
# short-lived lists would set one off. This holds in the window, the commands and the lab's workers.
gc.set_threshold(20_000)
