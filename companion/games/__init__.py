"""One folder for each game: its rules, OLED screens, page, tour and data."""
