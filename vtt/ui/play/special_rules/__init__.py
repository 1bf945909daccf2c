"""T14: special rules on the play screen: their actions, and what cards and sheets say of them."""
