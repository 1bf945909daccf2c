"""What a game settles between the choice of a scenario and its deployment."""
