"""The OLED display on I²C, and a fake bus."""
