"""The game for research libraries. `pettingzoo_v0` and `openspiel` are public; the other modules are private."""
