"""From the rows of a run to estimates and their intervals."""
