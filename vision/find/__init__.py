"""From a page to the lattices of its boards."""
