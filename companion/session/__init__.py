"""One game as its set-up and a log of commands, with undo and replay. It does no I/O."""
