"""From a page to lattices and cell crops. Nothing here knows about OCR."""
