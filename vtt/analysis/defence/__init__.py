"""Where guns should go, so that the attacker's best route is as bad as it can be."""
