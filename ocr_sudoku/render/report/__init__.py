"""The HTML report of a batch."""

# By this opening, a later run knows the file for a report.
OPENING = '<!doctype html>\n<html lang="en" data-generator="ocr-sudoku">\n'
