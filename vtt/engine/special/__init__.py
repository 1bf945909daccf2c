"""T14: special rules, which are data that the engine enforces."""
