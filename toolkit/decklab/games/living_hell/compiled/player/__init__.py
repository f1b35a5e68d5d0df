"""The scripted player. It never reads the opponent's hand or Traps, nor the order of a library."""
