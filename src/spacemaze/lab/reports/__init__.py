"""Results as people and programs read them: in the terminal, as JSON, and as a page."""
