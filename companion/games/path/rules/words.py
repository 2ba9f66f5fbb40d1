"""Messages for the values that a path game stores or measures."""

from companion.core.messages import Message, msg, plural, verbatim

VERDICT_LABELS = {"ok": msg("OK"), "lost": msg("Lost"), "trap": msg("Trap"), "exit": msg("Exit")}
_BUILT_IN_LABELS = {
    "web": msg("Web"), "wolf": msg("Wolf"), "river": msg("River"), "hole": msg("Hole"),
    "injury": msg("Injury"), "knife": msg("Knife"), "bone": msg("Bone"), "nose": msg("Nose"),
    "jump": msg("Jump"), "kit": msg("Kit"),
}  # fmt: skip


def label_of(word: str) -> Message:
    """The label of a trap or an action. One that the table made up is not translated."""
    return _BUILT_IN_LABELS.get(word) or verbatim(word.title())


def duration(ms: int) -> Message:
    if ms % 1000:
        return msg("{seconds} seconds", seconds=f"{ms / 1000:.1f}")
    return plural("{count} second", "{count} seconds", ms // 1000)
