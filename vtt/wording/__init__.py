"""Events, refusals and rules as English or French sentences."""
