"""State, decisions, orders, events, dice and the shared table rules. Names no ruleset."""
