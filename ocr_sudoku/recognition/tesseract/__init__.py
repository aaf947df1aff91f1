"""The engine that asks the Tesseract program."""
