"""Cut the 81 cells out of a page."""

CROP_SIZE = 40
