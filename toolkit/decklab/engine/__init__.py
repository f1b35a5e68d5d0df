"""What every game is played with: the contract, dice, play loop, search and compiler."""
