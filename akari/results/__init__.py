"""What comes back for an input. Each JSON key is a dataclass field, and is declared there alone."""
