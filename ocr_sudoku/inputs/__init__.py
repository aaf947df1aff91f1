"""From files and objects to pages."""
