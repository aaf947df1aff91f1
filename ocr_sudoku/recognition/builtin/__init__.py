"""The default engine, and its weights."""

from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")
