"""A tap that arrives late, or beside another phone's."""

import json

import pytest

from tests.cards import ann_wins, known_paths
from tests.running import eventually

TRAILHEAD = {"game": "trailhead", "players": ["Ann", "Bo"]}
PATHS = ["a1 b1 c1 d1", "a2 b2 c2 d2", "a3 b3 c3 d3", "a4 b4 c4 d4"]


def frame(phone):
    with phone.stream("GET", "/ui/stream") as stream:
        return next(json.loads(line[5:]) for line in stream.iter_lines() if line[:5] == "data:")


def seated(running, name, seat):
    phone = running.phone(name)
    assert phone.post("/ui/seat", json={"name": seat}).is_success
    return phone


@pytest.mark.parametrize(("route", "body"), [("/api/games", TRAILHEAD), ("/ui/rematch", {})])
def test_a_late_start_does_not_replace_the_game_that_the_others_began(running, route, body):
    seen = running.new_game("trailhead", ["Ann", "Bo"])["seq"]
    first = {**body, "seq": seen, "id": "first"}
    assert running.http.post(route, json=first).status_code == 201
    game = frame(running.http)["table"]["game_id"]
    late = running.http.post(route, json={**body, "seq": seen, "id": "second"})
    assert (late.status_code, late.json()) == (409, {"error": "Somebody else got there first."})
    assert running.http.post(route, json=first).status_code == 201
    assert frame(running.http)["table"]["game_id"] == game


def test_a_paused_game_says_that_it_is_paused(running):
    running.new_game("timer", ["Ann"])
    running.send("start")
    assert running.send("pause")["game"]["waiting"] == "The clock is paused."


def test_phones_keep_their_present_seats_in_a_game_that_comes_back(running):
    known_paths(running, guide="human")
    shelved = frame(running.http)["table"]["game_id"]
    lent, swapped = seated(running, "lent", "Ann"), seated(running, "swapped", "Bo")
    running.new_game("trailhead", ["Bo", "Ann"])
    lent.post("/ui/seat", json={})
    swapped.post("/ui/seat", json={"name": "Ann"})
    assert running.http.post(f"/api/history/{shelved}/resume").is_success
    assert (frame(lent)["you"]["seat"], frame(lent)["you"]["secret"]) == (None, None)
    assert frame(swapped)["you"]["seat"] == 0


def test_a_seat_follows_its_player_however_a_phone_spells_the_name(running):
    running.new_game("trailhead", ["O'Neil", "Bo"])
    phone = seated(running, "phone", "O'Neil")
    running.new_game("trailhead", ["Bo", "o’neil"])
    assert frame(phone)["you"]["seat"] == 1


def test_both_spellings_may_sit_at_one_table_and_no_seat_gets_two_phones(running):
    running.new_game("trailhead", ["O’Neil", "O'Neil"])
    curly, plain = seated(running, "curly", "O’Neil"), seated(running, "plain", "O'Neil")
    running.new_game("trailhead", ["O'Neil", "Bo"])
    assert [frame(phone)["you"]["seat"] for phone in (curly, plain)] == [None, 0]


def test_open_views_are_told_what_has_changed(running):
    def changes(action):
        before = frame(running.http)["table"]["versions"]
        assert action().is_success
        running.wait()
        return {
            key
            for key, now in frame(running.http)["table"]["versions"].items()
            if now != before[key]
        }

    def command(**fields):
        return lambda: running.http.post("/api/commands", json=fields)

    ann_wins(running)
    card = {"add": {"name": "One", "size": 4, "path": PATHS[0]}}
    assert changes(lambda: running.http.post("/ui/library/path", json=card)) == {"library"}
    assert changes(command(type="rename", player="Bo", name="Cy")) == {"history"}
    assert changes(lambda: running.http.post("/api/games", json=TRAILHEAD)) == {"history"}
    assert changes(command(type="reveal", water=1)) == set()
    old = running.http.get("/api/history").json()["games"][1]["id"]
    assert changes(lambda: running.http.delete(f"/api/history/{old}")) == {"history"}
    before = frame(running.http)["table"]["versions"]["code"]
    running.on_table(running.box.engine.preferences.new_code)
    assert frame(running.http)["table"]["versions"]["code"] != before


def test_everybody_hears_that_the_game_on_the_table_was_deleted(running):
    running.new_game("trailhead", ["Ann", "Bo"])
    running.http.delete("/api/history/current")
    assert "game was deleted" in running.words


def test_a_new_length_of_turn_holds_for_the_next_game_too(running):
    ann_wins(running)
    running.http.post("/api/settings", json={"seconds": 45})
    assert running.http.post("/ui/rematch", json={}).json()["timer"]["turn_ms"] == 45_000


def test_a_broken_library_can_go_back_to_the_shipped_one_and_is_kept(running):
    file = running.folder / "tinners-board.toml"
    for number, slip in enumerate(["[areas", "areas = 1"], 1):
        file.write_text(slip)
        assert running.http.get("/ui/library/tinners").status_code == 422
        assert running.http.post("/ui/library/tinners", json={"reset": True}).json()["areas"]
        assert (running.folder / f"tinners-board.old-{number}.toml").read_text() == slip


class TestACardInPlay:
    @pytest.fixture(autouse=True)
    def _two_of_four_cards_are_dealt(self, running):
        for number, path in enumerate(PATHS):
            card = {"name": f"Card {number}", "size": 4, "path": path}
            assert running.http.post("/ui/library/path", json={"add": card}).is_success
        each = {"Ann": {"card": "Card 0"}, "Bo": {"card": "Card 1"}}
        running.new_game("path", ["Ann", "Bo"], size=4, each=each)

    def peek(self, phone):
        options = {"size": 4, "each": {"Cy": {"card": "Card 0"}}}
        body = {"game": "path", "players": ["Cy", "Di"], "options": options}
        return phone.post("/api/games", json=body)

    def test_is_used_again_only_after_a_press_on_the_box(self, running):
        running.new_game("trailhead", ["Ann", "Bo"])
        running.restart()
        phone = running.phone()
        refused = self.peek(phone)
        assert (refused.status_code, refused.headers["x-needs"]) == (403, "press")
        running.allow()
        assert eventually(lambda: self.peek(phone).status_code == 201)

    def test_is_not_dealt_while_others_are_free(self, running):
        running.new_game("path", ["Cy", "Di"], size=4, library=True)
        assert (
            sorted(running.box.engine.table.session.play.setup.options["cards"].values())
            == PATHS[2:]
        )

    def test_is_free_once_its_game_is_deleted(self, running):
        running.http.delete("/api/history/current")
        assert self.peek(running.phone()).status_code == 201
