"""The planner: fields of fire, probes and routes, on a free table or in a game."""
