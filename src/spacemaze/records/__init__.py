"""A game as its opening position and its actions, and the file that holds it."""
