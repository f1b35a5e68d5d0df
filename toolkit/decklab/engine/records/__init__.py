"""What a match and a position are made of, and what can be read off them."""
