"""Actions as text, positions as JSON, and the checks on a position from outside."""
