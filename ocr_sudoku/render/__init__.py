"""From results to text, tables, reports and pictures."""
