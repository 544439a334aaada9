"""From a lattice to what each of its cells holds."""
