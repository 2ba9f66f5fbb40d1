"""The two ways to say no. Both carry plain words for a player, and change nothing."""


class GameError(Exception):
    pass


class Malformed(GameError):
    """Not a command, set-up or file that could ever be right."""


class Refused(GameError):
    """Well formed, but against the rules just now."""
