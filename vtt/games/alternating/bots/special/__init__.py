"""T14: how the tactical bot weighs special rules. It has no code for any one of them."""
