"""The planner's maps, and its printed sheet."""
