"""From readings to a verdict. Nothing here imports an imaging library."""
