"""Shuts the Pi down through logind, which the installer's polkit rule lets the service ask."""

import subprocess

from companion.core.messages import Message, joined, msg, verbatim

_BY_HAND = msg("Run: {command}", command="sudo poweroff")


class PowerError(Exception):
    """The Pi is still running. The message says why, and what to do."""

    def __init__(self, *sentences: Message) -> None:
        self.message = joined(sentences)
        super().__init__(self.message)


def shut_down() -> None:
    """Returns once the shut-down has begun; systemd then stops the service as usual."""
    try:
        answer = subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=10,
        )
    except subprocess.TimeoutExpired as error:
        raise PowerError(msg("systemd did not answer."), _BY_HAND) from error
    except OSError as error:
        raise PowerError(msg("Cannot run systemctl."), _BY_HAND) from error
    if answer.returncode == 0:
        return
    # Some versions first complain that they may not set the wall message, which stops nothing.
    reasons = (line for line in answer.stderr.splitlines() if line and "ignoring" not in line)
    reason = next(reasons, "").rstrip(".")
    if "authentication" in reason.lower() or "denied" in reason.lower():
        raise PowerError(
            msg("Not allowed to shut down. Run {command} again.", command="sudo systemd/install")
        )
    raise PowerError(verbatim(f"{reason}.") if reason else msg("systemd refused."), _BY_HAND)


class FakePower:
    """Pass its `shut_down` in place of the real one. With a `problem`, it fails."""

    def __init__(self, problem: str = "") -> None:
        self.problem = problem
        self.is_off = False

    def shut_down(self) -> None:
        if self.problem:
            raise PowerError(verbatim(self.problem))
        self.is_off = True
