"""B2-B5, T9: deployment, the pile of cards, activations and leaders."""
