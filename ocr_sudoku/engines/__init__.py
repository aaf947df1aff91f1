"""From cell crops to probabilities."""
