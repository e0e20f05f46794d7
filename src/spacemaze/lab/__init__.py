"""Many games, their statistics and their reports. The commands are the public face; every module here is private."""
