"""T14: how the tactical bot weighs special rules. Nothing here knows any one rule."""
