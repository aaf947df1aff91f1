"""Proofread a collection, from its results alone."""
