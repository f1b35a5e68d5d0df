"""Living Hell: a duel of creatures, Spells and Traps, whose cards designers write in a cell."""
