"""A7, A9-A15, A28, A29: charging, fighting and fleeing."""
