"""What all games share: the contract that each fulfils, dice, zones, events and the play loop."""
