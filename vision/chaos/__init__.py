"""Reading Chaos Construction boards."""
