"""Special rules in files: their forms, their faults, and what bears them."""
