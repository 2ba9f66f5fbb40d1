"""The box's addresses and its hotspot."""
