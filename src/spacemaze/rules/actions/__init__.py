"""Which actions are legal, carrying one out, and why another is refused."""
