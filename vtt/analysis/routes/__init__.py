"""Routes across watched ground: their odds, and the search for the safest."""
