"""What helps a person at the table: their moves, what each would do, and advice."""
