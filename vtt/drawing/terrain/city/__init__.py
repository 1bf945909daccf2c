"""The ruined far-future city. It is seen from further off than the countryside, so its details are larger."""
