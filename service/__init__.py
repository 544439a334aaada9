"""The doors: the command line and HTTP. They only translate."""
