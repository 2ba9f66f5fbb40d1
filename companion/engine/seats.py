"""Which phone sits in which player's seat."""

from companion.core.errors import SeatTaken
from companion.core.fields import spelling
from companion.core.messages import Message, msg
from companion.session.game_session import GameSession


def carried_seats(before: GameSession, names: list[str]) -> dict[str, int]:
    """Phones keep their present seats, by name, in whichever game comes to the table."""
    old_names, phones = before.play.state.names, dict[str, str]()
    # Where O'Neil and O’Neil both had phones, the one whose spelling it is comes first.
    for phone, seat in sorted(before.seats.items(), key=lambda it: old_names[it[1]] not in names):
        if name := spelling(names, old_names[seat]):
            phones.setdefault(name, phone)
    return {phone: names.index(name) for name, phone in phones.items()}


def move_phone(
    session: GameSession, phone: str, seat: int | None, take_over: bool
) -> tuple[Message, Message]:
    """Moves a phone to another seat, or to none, and returns lines for the log and the OLED."""
    names, before = session.play.state.names, session.seats.get(phone)
    others = {key: held for key, held in session.seats.items() if key != phone and held != seat}
    if seat is None:
        left, session.seats = names[session.seats[phone]], others
        return msg("A phone left {player}'s seat.", player=left), msg(
            "A phone left {player}'s seat", player=left
        )
    player, taken = names[seat], seat in session.seats.values()
    if taken and not take_over:
        raise SeatTaken(msg("Another phone is in {player}'s seat.", player=player))
    session.seats = others | {phone: seat}
    if before is None:
        if taken:
            return msg("A phone took over {player}'s seat.", player=player), msg(
                "A phone took over {player}'s seat", player=player
            )
        return msg("A phone took {player}'s seat.", player=player), msg(
            "A phone took {player}'s seat", player=player
        )
    if taken:
        return msg(
            "{owner}'s phone took over {player}'s seat.", owner=names[before], player=player
        ), msg("{owner}'s phone took over {player}'s seat", owner=names[before], player=player)
    return msg("{owner}'s phone took {player}'s seat.", owner=names[before], player=player), msg(
        "{owner}'s phone took {player}'s seat", owner=names[before], player=player
    )
