"""The list of armies, the army editor, and the choice of armies for a game."""
