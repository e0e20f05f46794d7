"""The processes that do long work, so that no table waits for it."""
