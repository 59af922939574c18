"""New levels with a chosen optimum."""
