"""What the table refuses for reasons of its own, beside the rules' Malformed and Refused."""

from companion.games.errors import GameError, Refused


class TooLarge(GameError):
    """Past one of the stated limits."""


class NotFound(GameError):
    pass


class SeatTaken(Refused):
    pass


class DataFolderError(Exception):
    """The box cannot start on this data folder. The message says what to do."""


class FolderInUse(DataFolderError):
    """Another companion holds the folder, and so the OLED too."""
