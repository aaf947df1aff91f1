"""Many inputs: finding them, storing their results, and resuming."""
