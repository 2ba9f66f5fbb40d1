"""The serial dice reader, and a fake one."""
