"""What the commands and the batch share of a terminal.

inputs    from arguments to inputs; walk goes through folders
messages  errors, warnings and notes on stderr, and commands to paste
exits     exit statuses
"""
