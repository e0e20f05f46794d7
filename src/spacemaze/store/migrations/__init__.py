"""Alembic's scripts. The server runs them when it starts; see `spacemaze.store.migrate`."""
