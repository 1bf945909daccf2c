"""T14: special rules in words: their names, their sentences, and the labels of their keys."""
