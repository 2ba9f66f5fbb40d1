"""What a game is made of. Pure: no I/O, no clock and no hidden randomness."""
