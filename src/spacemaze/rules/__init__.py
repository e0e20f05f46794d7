"""Private. The game itself: no I/O but reading the built-in editions, no clock, and no randomness of its own."""
