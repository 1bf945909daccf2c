"""The timeline: any moment of any branch, its notes, and playing on from it."""
