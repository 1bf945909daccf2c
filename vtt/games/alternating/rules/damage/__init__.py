"""A27: hitting, wounding, saving and losses, for fire and melee alike."""
