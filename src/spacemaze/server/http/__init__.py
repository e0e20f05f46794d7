"""What every request passes, whatever it asks: the guard, origins, rates, JSON and static files."""
