"""The local page and its HTTP API. Importing anything but `serve` needs the `web` extra."""
