"""One game being played: its journal, undo and standing orders."""
