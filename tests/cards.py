"""A path game whose paths a test knows."""

ANN = "a1 b1 c1 d1"
BO = "a4 b4:wolf c4 d4"


def known_paths(box, **options):
    """On a Simulation, a Running box or a Process."""
    return box.new_game("path", ["Ann", "Bo"], size=4, cards={"Ann": ANN, "Bo": BO}, **options)


def ann_escapes(box):
    box.send("start")
    for _ in range(3):
        box.send("step", direction="right")


def ann_wins(box):
    known_paths(box)
    ann_escapes(box)
    box.send("start")
    box.send("time_up")
