"""Each game's screens: a package named for the game, which holds its FACE."""
