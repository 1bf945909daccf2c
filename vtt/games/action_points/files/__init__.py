"""The scenario and army files of the action-points game."""
