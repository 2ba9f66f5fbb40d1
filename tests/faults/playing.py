"""Seeded play, to have something for a fault to strike."""

from companion.registry import rules_for

NAMES = ["Ann", "Bo", "Cy"]
GAMES = [
    ("path", {"size": 4}),
    ("path", {"guide": "human"}),
    ("trailhead", {}),
    ("tinners", {"mode": "score"}),
    ("tinners", {"mode": "referee"}),
]


def a_move(state, chance):
    """Mostly forwards. None if the game offers nothing as it stands."""
    commands = [offer["command"] for offer in state["legal"]]
    forwards = [command for command in commands if command["type"] not in ("undo", "pause")]
    choices = forwards if forwards and chance.random() < 0.9 else commands
    return chance.choice(choices) if choices else None


def play_a_while(box, kind, options, chance, moves):
    box.new_game(kind, NAMES[: rules_for(kind).seats[1]], **options)
    for _ in range(moves):
        if command := a_move(box.state, chance):
            fields = dict(command)
            box.send(fields.pop("type"), **fields)
