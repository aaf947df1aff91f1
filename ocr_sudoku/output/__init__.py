"""From results to text, tables and reports. Nothing here imports an imaging library."""
