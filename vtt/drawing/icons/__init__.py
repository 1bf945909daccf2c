"""Pictograms for figures, orders and tools, and dice."""
