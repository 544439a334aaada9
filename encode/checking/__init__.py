"""Judge a player's work on an Akari."""
