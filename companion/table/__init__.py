"""The one writer: orders commands, and owns the timer, undo, the store and subscribers."""
