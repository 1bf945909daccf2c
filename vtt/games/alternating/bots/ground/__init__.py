"""The table as the tactical bot sees it: its spots, what stands on it, and where the units are."""
