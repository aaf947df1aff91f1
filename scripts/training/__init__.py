"""Build the training crops, and train the built-in networks."""
