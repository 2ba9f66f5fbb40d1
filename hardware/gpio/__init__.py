"""The buttons, LEDs and buzzer on GPIO pins."""
