"""The sources of rolls: a serial dice reader, and a camera."""
