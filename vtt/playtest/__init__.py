"""The lab: batches of bot games, their statistics and their report."""
