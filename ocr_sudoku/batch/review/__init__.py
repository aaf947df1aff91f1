"""Go through what needs a person, and keep the answers."""
