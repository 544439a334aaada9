"""Plain Akari, also called Light Up."""
