"""The one writer: it orders commands, runs the clock and publishes views."""
