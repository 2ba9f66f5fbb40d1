"""The errors that users see. Each says what is wrong in plain words, and changes nothing."""

from companion.core.messages import Message, msg


class UserError(Exception):
    """An error whose `message` is for a person to read."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class GameError(UserError):
    """A request that the box turns down."""


class Malformed(GameError):
    """Not a command, set-up or file that could ever be right."""


class Refused(GameError):
    """Well formed, but against the rules just now."""


RESTORING = msg("A backup is being restored. Wait until it is done.")


class TooLarge(GameError):
    """Past one of the stated limits."""


class NotFound(GameError):
    pass


class SeatTaken(Refused):
    pass


class HistoryChanged(Refused):
    """A game was read from the database, and what was read may be out of date."""


class DataFolderError(UserError):
    """The box cannot start on this data folder. The message says what to do."""


class FolderInUse(DataFolderError):
    """Another companion holds the folder, and so the OLED too."""


class NotRestored(DataFolderError):
    """The disk stopped a restore before it had changed anything."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(
            msg(
                "The backup was not restored, and nothing was changed: {reason}. "
                "Check that the box's disk has room, and try again.",
                reason=reason(cause),
            )
        )


def reason(error: Exception) -> str:
    """Why something failed: our own message, or else the system's words."""
    if isinstance(error, UserError):
        return error.message
    return getattr(error, "strerror", None) or str(error) or repr(error)
