"""From a page to read grids: joins the grid stage to an engine."""
