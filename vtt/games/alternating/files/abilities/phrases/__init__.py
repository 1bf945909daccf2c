"""The phrases that a sentence may be made of, by what they say."""
