"""What to change in a pool, and the report that says so."""
