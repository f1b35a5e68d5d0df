"""The command line: one thin file for each command.

A command's `keywords` are the options that its public function takes as they are. It imports what
shows its result only once it runs, so that no command waits for another's libraries.
"""
