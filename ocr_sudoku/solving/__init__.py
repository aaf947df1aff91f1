"""Solving a board: by search, and step by step as people do."""
