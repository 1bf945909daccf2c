"""A set of house rules, and putting it in force."""
