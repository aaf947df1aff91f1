"""Many inputs: finding them, checking them in parallel, and resuming."""
