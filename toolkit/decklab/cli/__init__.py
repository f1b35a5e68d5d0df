"""The command line: one thin file for each command.

A command imports what shows its result only once it runs, so that no command waits for another's
libraries.
"""
