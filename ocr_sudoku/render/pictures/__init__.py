"""Pictures for people: annotated photos and debug folders."""
