"""T9, B14: neither a marker's number nor the moment when it appears says what is under it."""

from collections import Counter
from pathlib import Path

from tests.builders import block, dummy, position, reloaded, unit
from vtt.engine.game import Game
from vtt.engine.orders import Default, Deploy
from vtt.engine.referee.interventions import RemoveFigure
from vtt.files.saves.saved_game import SavedGame
from vtt.games.action_points.rules.ruleset import ACTION_POINTS

HIDING = {"may_camouflage": True, "zone": [[80, 0], [120, 0], [120, 90], [80, 90]]}
SITES = {"gun": (90, 20), "rifles": (90, 45), "decoy": (90, 70)}
START = position(
    [unit("squad", (10, 40))],
    [unit("gun", None, profile="gunner"), unit("rifles", None), dummy("decoy", None)],
    [block("woods", 80, 0, 120, 90)],
    red_keys=HIDING,
)
SEEDS = range(90)


def begun(seed):
    return Game.new(ACTION_POINTS, START, seed).resumed()[0]


def deploy(game, name):
    return game.apply(Deploy(name, {f"{name}.1": SITES[name]}))


def seen_by_blue(order, seed=0):
    """The events and the markers that blue sees after each unit is placed."""
    game, seen = begun(seed), []
    for name in order:
        game, events = deploy(reloaded(game), name)
        known = [event.known(["blue"]) for event in events]
        seen.append(([event for event in known if event], game.position.known(["blue"]).markers))
    return seen


def assert_even(counts):
    """Each of three is expected 30 times in 90, with a standard deviation of 4.5."""
    assert counts.keys() == SITES.keys()
    assert all(15 <= count <= 45 for count in counts.values()), counts


def test_deploying_in_list_order_gives_the_first_marker_to_any_unit():
    firsts = Counter()
    for seed in SEEDS:
        game = begun(seed)
        for name in SITES:
            game, _events = deploy(game, name)
        assert list(game.position.markers) == ["marker-1", "marker-2", "marker-3"]
        firsts[game.position.under["marker-1"]] += 1
    assert_even(firsts)


def test_the_opponent_sees_the_same_whatever_the_order_of_deployment():
    seen = seen_by_blue(["gun", "rifles", "decoy"])
    assert seen == seen_by_blue(["decoy", "gun", "rifles"])
    assert [len(markers) for _events, markers in seen] == [0, 0, 3]


def test_the_default_places_any_unit_first(monkeypatch):
    # Finding a place is slow, and has no bearing on the choice of unit.
    monkeypatch.setattr("vtt.engine.deployment.automatic._SITES", 4)
    assert_even(Counter(begun(seed).apply(Default())[1][0].values["unit"] for seed in SEEDS))


def test_a_seed_always_gives_the_same_deployment():
    def deployed():
        game = begun(7)
        for _unit in SITES:
            game, _events = game.apply(Default())
        return game.position.under, game.position.poses

    assert deployed() == deployed()


def test_the_markers_appear_if_a_referee_removes_the_last_unit_to_deploy():
    game, _events = deploy(deploy(begun(0), "gun")[0], "decoy")
    game, _events = RemoveFigure("rifles.1")(game, [])
    assert len(game.position.known(["blue"]).markers) == 2


def test_markers_already_placed_in_an_earlier_save_keep_their_numbers():
    path = Path(__file__).parents[5] / "saves" / "action-points-covert-deployment.sandtable"
    game = SavedGame.open(path).seat.session.game
    under = game.position.under
    assert under
    assert game.position.known(()).markers.keys() == under.keys()
    while game.decision.kind == "deployment":
        game, _events = game.apply(Default())
    assert under.items() <= game.position.under.items()


def test_a_hidden_leader_is_placed_where_a_dummy_would_be():
    def place(last):
        red = [unit("rifles", (90, 45), camouflaged=True), last]
        first = position([unit("squad", (10, 40))], red, [block("woods", 80, 0, 120, 90)], red_keys=HIDING)
        return Game.new(ACTION_POINTS, first, 0).resumed()[0].apply(Default())[0].position.centre("last")

    assert place(unit("last", None, leader={})) == place(dummy("last", None))
