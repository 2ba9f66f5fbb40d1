"""Makes the dice reader's networks. See README.md here."""
