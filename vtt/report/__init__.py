"""A game told afterwards: its story order by order, and its battle report."""
