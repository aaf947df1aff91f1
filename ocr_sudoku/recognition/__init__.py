"""From a page's grids to their cells' readings. Only this package knows which engine runs."""
