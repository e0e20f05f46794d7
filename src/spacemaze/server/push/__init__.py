"""Web Push: telling a player whose page is closed that it is their turn."""
