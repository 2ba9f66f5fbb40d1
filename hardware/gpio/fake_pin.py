"""gpiozero's mock pin, made fit for a simulator that runs for days."""

from gpiozero.pins.mock import MockPWMPin

_HISTORY = 1000


class FakePin(MockPWMPin):  # type: ignore[misc]
    _grounded = False

    def ground(self, grounded: bool) -> None:
        """Closes or opens a button between this pin and ground."""
        self._grounded = grounded
        if grounded:
            self.drive_low()
        else:
            self.drive_high()

    def drive_high(self) -> None:
        if not self._grounded:  # a pull-up cannot lift a pin whose button is held
            super().drive_high()

    def _change_state(self, value: float) -> bool:
        del self.states[:-_HISTORY]
        return bool(super()._change_state(value))
