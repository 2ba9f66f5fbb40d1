"""Builds and runs the box, on a real or a fake platform."""
