"""Tables and their logs in SQLite or PostgreSQL. Every call blocks, and may raise `StoreError`."""
