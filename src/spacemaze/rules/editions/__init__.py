"""An edition: its keys with their defaults, its checks, TOML in and out, and the built-in ones."""
