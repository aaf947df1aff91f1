"""Running tasks: in order, with a time limit, surviving a crash."""
