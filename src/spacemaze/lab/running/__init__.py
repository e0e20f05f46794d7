"""Playing the games of a run, here or elsewhere, and saving them."""
