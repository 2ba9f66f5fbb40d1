import pytest

from companion.core.errors import Malformed
from tests.games.tinners.rules.helpers import NAMES, refereed


@pytest.fixture
def game():
    return refereed()


def test_the_column_goes_first_then_whoever_has_spent_least(game):
    game.port(area="JUS")
    assert game["active"] == "Bo"
    game.adit(areas=["JUS", "IVE"])
    assert game["active"] == "Cy"
    game.pasties()
    assert game["active"] == "Cy"
    game.pasties()
    assert game["active"] == "Ann"  # on 2 before Cy was
    game.pasties()
    game.pasties()
    assert game["active"] == "Bo"  # first of the three on 3


def test_a_command_for_somebody_else_is_refused(game):
    assert game.refusal("pasties", player="Bo") == "It is Ann's turn, not Bo's."


@pytest.mark.parametrize(
    ("kind", "fields", "time"),
    [
        ("build_mine", {"area": "IVE", "winner": "Ann", "price": 1}, 2),
        ("mine", {"area": "JUS", "tin": 1}, 1),
        ("port", {"area": "JUS"}, 2),
        ("miner", {"area": "JUS"}, 1),
        ("adit", {"areas": ["JUS", "IVE"]}, 3),
        ("train", {"area": "JUS"}, 2),
        ("pump", {"areas": ["JUS"]}, 1),
        ("pasties", {}, 1),
    ],
)
def test_each_action_takes_its_time(game, kind, fields, time):
    game.set_pieces(area="JUS", owner="Ann")
    game.set_developments(trains=1)
    if time > 1:
        game.adjust(player="Ann", time=11 - time)
        assert not game.offered(kind)
        said = game.refusal(kind, **fields)
        assert said == f"That takes {time} time points, and Ann has {time - 1}."
        game.undo()
    game.send(kind, **fields)
    assert game.player("Ann")["time"] == time


def test_a_player_on_10_passes_only_when_their_go_comes(game):
    game.adjust(player="Ann", time=9)
    game.pasties()
    assert game["passed"] == []
    game.pass_()
    for _ in range(10):
        assert game["active"] == "Cy"
        said = game.pasties()
    assert "Ann is out of time, and passes." in said
    assert (game["phase"], game["order"]) == ("invest", ["Bo", "Ann", "Cy"])


def test_the_last_player_gets_one_more_action(game):
    game.pasties()
    game.pass_()
    game.pass_()
    assert game["waiting"] == "Ann to act, one last time."
    game.pasties()
    assert (game["phase"], game["order"], game["active"]) == ("invest", ["Bo", "Cy", "Ann"], "Bo")
    game.pass_until("prices").pass_until("actions")
    assert (game["active"], game.player("Ann")["time"]) == ("Bo", 0)


def test_three_cubes_from_an_area_with_3_water_cost_9(game):
    game.set_pieces(area="CAM", owner="Ann", miner=True)
    said = game.mine(area="CAM", copper=3)
    assert said == "Ann mines 3 copper for £9. Camborne: -3 copper (now 1), +1 water (now 4)."
    assert (game.player("Ann")["money"], game.player("Ann")["copper"]) == (6, 3)


def test_mining_is_refused_in_the_games_terms(game):
    assert game.refusal("mine", area="CAM", tin=1) == "Ann has no mine in Camborne: nobody has."
    game.set_pieces(area="JUS", owner="Bo")
    assert game.refusal("mine", area="JUS", tin=1) == "Ann has no mine in St Just: it is Bo's."
    game.set_pieces(area="CAM", owner="Ann")
    assert game.refusal("mine", area="CAM", tin=0, copper=0) == "Mine at least 1 cube."
    assert "can raise 2 cubes, not 3" in game.refusal("mine", area="CAM", tin=2, copper=1)
    game.set_pieces(area="CAM", miner=True, port=True, train=True)
    assert game["areas"]["CAM"]["capacity"] == 5
    assert game.refusal("mine", area="CAM", tin=4) == "Camborne has 3 tin, not 4."
    game.adjust(player="Ann", money=-8)
    assert game.refusal("mine", area="CAM", tin=3) == "3 cubes here cost £9, and Ann has £7."
    assert game.refusal("mine", area="Devon", tin=1) == 'The board has no area "Devon".'


def test_a_dry_mine_costs_nothing(game):
    game.set_pieces(area="CAM", owner="Ann")
    game.adjust(area="CAM", water=-3)
    game.adjust(player="Ann", money=-15)
    game.mine(area="camborne", tin=1, copper=1)
    assert game.cubes("CAM") == (2, 3, 1)


def test_mining_offers_the_likely_loads_with_the_best_profit_first(game):
    game.set_pieces(area="JUS", owner="Ann", miner=True)
    game.adjust(area="JUS", copper=-2)
    (offer,) = game.offered("mine")
    assert offer.command == {"type": "mine", "area": "JUS", "tin": 2, "copper": 1}
    assert offer.detail["loads"] == [
        {"tin": 2, "copper": 1, "cost": 9, "profit": 9},
        {"tin": 3, "copper": 0, "cost": 9, "profit": 6},
        {"tin": 0, "copper": 1, "cost": 3, "profit": 5},
    ]
    game.adjust(player="Ann", money=-13)
    assert not game.offered("mine")


def test_a_port_drains_one_water_on_the_coast_in_anyones_area(game):
    game.set_pieces(area="JUS", owner="Cy")
    assert game.refusal("port", area="BOD").startswith("Bodmin is not on the coast.")
    game.port(area="JUS")
    assert (game.cubes("JUS"), game["areas"]["JUS"]["capacity"]) == ((3, 3, 2), 3)
    assert game.refusal("port", area="JUS") == "St Just already has a port."
    game.port(area="KEV")
    assert game.cubes("KEV") == (0, 0, 0)
    assert game.refusal("port", area="IVE") == "There are no ports left this turn."


def test_one_miner_an_area(game):
    assert game.miner(area="BOD") == "Ann puts a miner in Bodmin (capacity 3)."
    assert game.refusal("miner", area="BOD") == "Bodmin already has a miner."


def test_an_adit_helps_each_side_that_holds_any_cube(game):
    game.set_developments(adits=3)
    game.adjust(area="FAL", water=1)
    game.adit(areas=["HEL", "KEV"])
    assert (game.cubes("HEL"), game.cubes("KEV")) == ((4, 4, 2), (0, 0, 0))
    assert "already joins" in game.refusal("adit", areas=["KEV", "HEL"])
    assert "two different" in game.refusal("adit", areas=["KEV", "KEV"])
    game.adit(areas=["HEL", "FAL"])
    assert (game.cubes("HEL"), game.cubes("FAL")) == ((5, 5, 1), (1, 1, 0))


def test_the_table_can_overrule_the_map_but_nothing_else(game):
    assert "share no border" in game.refusal("adit", areas=["FAL", "TRU"])
    assert "overrules the map" in game.adit(areas=["FAL", "TRU"], overrule=True)
    assert "no adits left" in game.refusal("adit", areas=["FAL", "NEW"], overrule=True)
    assert "overrules the map" in game.port(area="BOD", overrule=True)
    assert "overrules" not in game.port(area="JUS", overrule=True)


def test_a_train_drains_its_area_and_each_neighbour(game):
    assert game.refusal("train", area="HEL") == "There are no trains left this turn."
    game.set_developments(trains=2)
    game.train(area="HEL")
    water = {key: game.cubes(key)[2] for key in ("HEL", "IVE", "CAM", "KEV", "JUS")}
    assert water == {"HEL": 1, "IVE": 2, "CAM": 2, "KEV": 0, "JUS": 3}
    assert game["changed"] == ["HEL", "IVE", "CAM"]
    assert (game["areas"]["HEL"]["capacity"], game["areas"]["IVE"]["capacity"]) == (3, 2)
    assert game.refusal("train", area="HEL") == "Helston already has a train."


def test_pumps_take_the_largest_stack_unless_told_otherwise(game):
    game.reach_turn(4)
    assert game.refusal("pump", areas=["JUS"] * 4) == "That stack removes 3 water, not 4."
    game.pump(areas=["JUS", "IVE", "JUS"])
    assert (game.cubes("JUS")[2], game.cubes("IVE")[2]) == (1, 2)
    assert "No stack has 3" in game.refusal("pump", areas=["JUS"], stack=3)
    game.pump(areas=["IVE"], stack=1)
    game.pump(areas=["IVE"])
    assert game["developments"]["pumps"] == [2]
    game.pump(areas=["JUS", "JUS"])
    assert game.cubes("JUS")[2] == 0
    assert game.refusal("pump", areas=["CAM"]) == "There are no pumps left this turn."


def test_developments_are_laid_out_afresh_each_turn(game):
    laid_out = [list(game.reach_turn(turn)["developments"].values()) for turn in (1, 2, 3, 4)]
    assert laid_out == [
        [2, 2, 1, 0, [1]],
        [2, 2, 1, 0, [1, 2]],
        [3, 2, 1, 1, [1, 2, 2]],
        [3, 2, 1, 2, [1, 2, 2, 3]],
    ]


def test_bidding_goes_clockwise_by_seat_and_dropping_out_is_final():
    game = refereed([*NAMES, "Di"], order=["Bo", "Ann", "Di", "Cy"])
    game.auction(area="CAM", bid=1)
    bidders = []
    for amount in (None, 2, 3, 4, None, 5, None):
        bidders.append(game["active"])
        game.bid(amount=amount) if amount else game.drop()
    assert bidders == ["Cy", "Di", "Ann", "Bo", "Di", "Ann", "Bo"]
    assert game["areas"]["CAM"]["owner"] == "Ann"
    assert [(p["money"], p["time"]) for p in game["players"]] == [(10, 2), *[(15, 0)] * 3]
    assert game["active"] == "Bo"  # the opener lost
    game.pasties()
    assert game["active"] == "Di"  # Ann has left the column


@pytest.mark.parametrize(
    ("hindrance", "why"),
    [
        (lambda game: game.adjust(player="Bo", time=9), "That takes 2 time points, and Bo has 1."),
        (lambda game: game.adjust(player="Bo", money=-12), "The bid is £4, and Bo has £3."),
        (
            lambda game: [
                game.set_pieces(area=key, owner="Bo")
                for key in ("JUS", "IVE", "HEL", "RED", "TRU", "NEW")
            ],
            "Bo has built all 6 mines.",
        ),
        (
            lambda game: [game.pasties(), game.pass_(), game.pasties()],
            "Bo has passed, and cannot bid.",
        ),
    ],
)
def test_those_who_cannot_bid_are_skipped(game, hindrance, why):
    hindrance(game)
    assert game.refusal("build_mine", area="CAM", winner="Bo", price=4) == why
    game.auction(area="CAM", bid=3)
    assert game["active"] == "Cy"


def test_an_auction_with_no_rival_is_won_at_once(game):
    assert "Ann builds a mine in Camborne for £15." in game.auction(area="CAM", bid=15)


def test_auctions_that_are_refused(game):
    assert "from 1" in game.refusal("auction", Malformed, area="CAM", bid=0)
    assert game.refusal("auction", area="CAM", bid=16) == "The bid is £16, and Ann has £15."
    assert game.refusal("drop") == "No auction is running. Ann to act."
    game.build_mine(area="CAM", winner="Cy", price=3)
    assert game.refusal("auction", area="CAM", bid=1) == "Cy already has a mine in Camborne."
    game.auction(area="JUS", bid=2)
    assert game.refusal("bid", amount=2) == "Ann has bid £2. Bid more, or drop out."
    assert game.refusal("pass") == "Not now. Bo to beat £2 for St Just, or drop out."


def test_the_opener_must_be_able_to_bid(game):
    game.adjust(player="Ann", money=-15)
    assert "Ann cannot open" in game.refusal("build_mine", area="CAM", winner="Bo", price=2)
