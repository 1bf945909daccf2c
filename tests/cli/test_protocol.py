import json
from random import Random

import pytest

from tests.cli.requests import REQUESTS
from tests.files.samples import AMBUSH, GONE, mutated
from vtt.cli.protocol import LONGEST_REQUEST, Protocol
from vtt.engine.game import Game
from vtt.files.saves.saved_game import SavedGame
from vtt.files.scenarios.opening import open_scenario
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.session.hot_seat import HotSeat
from vtt.session.session import Session

VIEW, END = {"do": "view"}, {"do": "end"}
SHOOT = {"do": "shoot", "target": "patrol:a"}
STROLL = {"do": "move", "paths": {"chief.1": [[4, 34]]}}


def force(*cards, **dice):
    return {"do": "force", "cards": cards, "dice": dice}


def events(answer, kind):
    return [event for event in answer["events"] if event["kind"] == kind]


def test_nothing_is_drawn_before_the_first_request_that_is_not_force(engine):
    answers = engine(b"oops", {"do": "rally"}, force("chief"), force("decoy"), VIEW)
    assert [event["kind"] for answer in answers[2:4] for event in answer["events"]] == ["forced"] * 2
    assert [event["unit"] for event in events(answers[4], "card")] == ["decoy"]
    assert answers[4]["decision"] == {"side": "east", "kind": "action"}


def test_forced_cards_run_across_turns_and_the_last_turn_ends_the_game(engine):
    cards = ["decoy", "chief", "snipers", "patrol", "carrier"]
    *played, late, view = engine(force(*cards, *cards[::-1]), *[END] * 11, VIEW)
    assert [event["unit"] for answer in played for event in events(answer, "card")] == cards + cards[::-1]
    assert (late["ok"], late["rule"], late["decision"]) == (False, "T10", None)
    assert (view["view"]["turn"], view["view"]["result"]) == (2, {"winner": None})


def test_forced_faces_repeat_until_they_are_freed(engine):
    rolled = {"rules.action_points": "rolled", "turns": 9}
    answers = engine(
        force(pa=[6, 5]), *[END] * 6, {"do": "force", "dice": {"pa": []}}, *[END] * 9, changes=rolled
    )
    faces = [[roll["dice"][0] for roll in events(answer, "roll")] for answer in answers]
    forced, free = ([face for some in part for face in some] for part in (faces[:7], faces[7:]))
    assert forced[:6] == [6, 5, 6, 5, 6, 5]
    assert min(free) < 5


def test_the_seed_decides_the_game(engine):
    first, again, other = (engine(*[END] * 9, options=("--seed", seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_the_referee_sees_everything_and_a_side_only_markers(engine):
    _, referee, west = engine(force("snipers"), VIEW, {**VIEW, "side": "west"})
    view = referee["view"]
    assert (view["turn"], view["result"], view["score"]) == (1, None, {"west": 0, "east": 0})
    assert view["active"] == ["snipers"]
    assert view["figures"]["snipers.2"]["at"] == [64, 44]
    assert view["units"]["snipers"] == {"side": "east", "activated": True, "exited": False, "figures": 2}
    assert view["units"]["patrol"] == {"side": "west", "activated": False, "exited": False, "figures": 3}
    assert view["teams"]["snipers"] == {
        "pa": 3,
        "state": "steady",
        "camouflaged": True,
        "marker": "marker-1",
        "embarked_in": None,
        "tokens": [],
    }
    assert west["view"]["markers"]["marker-1"] == {"side": "east", "at": [64, 42], "level": 0}
    assert west["view"]["active"] == ["marker-1"]


def test_a_sides_first_view_is_the_same_whatever_is_under_a_marker(engine):
    requests = force("snipers"), {**VIEW, "side": "west"}
    dummy = {"sides.1.units.1": {"id": "snipers", "dummy": True, "at": [64, 42]}}
    answer = engine(*requests)[1]
    assert answer == engine(*requests, changes=dummy)[1]
    assert "snipers" not in json.dumps(answer)


def test_measure_runs_between_bases_and_names_what_blocks_sight(engine):
    behind = {"sides.0.units.1.figures.0.at": [40, 2], "sides.1.units.0.figures.0.at": [40, 24]}
    clear, blocked = engine(
        {"do": "measure", "from": "patrol.1", "to": "patrol.2"},
        {"do": "measure", "from": "chief.1", "to": "carrier.1"},
        changes=behind,
    )
    assert (clear["distance"], clear["sight"], clear["blockers"]) == (pytest.approx(1.5), True, [])
    assert (blocked["distance"], blocked["sight"]) == (pytest.approx(19.25), False)
    assert blocked["blockers"] == ["forge"]


def test_watchers_need_sight_range_and_arc(engine):
    places = [30, 24], [70, 24], [5, 24], [44, 5.5]
    answers = engine(*({"do": "watchers", "side": "east", "at": at} for at in places))
    assert [answer["units"] for answer in answers] == [["carrier", "snipers"], ["snipers"], ["carrier"], []]


def test_a_reaction_lists_who_may_fire_and_only_their_side_answers(engine):
    hold = {"do": "react", "units": []}
    _, moved, wrong, held = engine(force("chief"), STROLL, {**hold, "side": "west"}, {**hold, "side": "east"})
    assert (moved["decision"]["side"], moved["decision"]["kind"]) == ("east", "reaction")
    assert "carrier" in moved["decision"]["units"]
    assert (wrong["rule"], wrong["decision"]) == ("T11", moved["decision"])
    assert held["decision"] == {"side": "west", "kind": "action"}


def test_deployment_takes_places(engine):
    waiting = {"sides.0.units.1.figures.0.at": GONE}
    outside, inside, view = engine(
        *({"do": "deploy", "unit": "chief", "at": {"chief.1": [x, 5]}} for x in (20, 5)),
        VIEW,
        changes=waiting,
    )
    assert outside["decision"] == {"side": "west", "kind": "deployment", "units": ["chief"]}
    assert (outside["rule"], inside["ok"], view["view"]["figures"]["chief.1"]["at"]) == ("T9", True, [5, 5])


def test_casualties_are_asked_only_with_ask_all(engine):
    dice = force("carrier", accuracy=[1, 10], effect=[1], morale=[1])
    assert len(events(engine(dice, SHOOT)[1], "lost")) == 1
    _, shot, removed = engine(dice, SHOOT, {"do": "remove", "figures": ["patrol.1"]}, options=["--ask-all"])
    assert shot["decision"] == {
        **{"side": "west", "kind": "casualties", "units": ["patrol:a"]},
        **{"count": 1, "figures": ["patrol.1", "patrol.2"]},
    }
    assert events(removed, "lost")[0]["figures"] == ["patrol.1"]


def test_undo_and_redo_go_one_order_back_and_forward_even_over_dice(engine):
    _, before, _, after, _, undone, _, redone, spent = engine(
        force("carrier", accuracy=[1], effect=[1]),
        *(VIEW, SHOOT, VIEW, {"do": "undo"}, VIEW, {"do": "redo"}, VIEW, {"do": "redo"}),
    )
    assert before["view"] == undone["view"] != after["view"] == redone["view"]
    assert (spent["ok"], spent["rule"]) == (False, None)


@pytest.mark.parametrize(
    ("line", "rule", "message"),
    [
        (b"", None, "not valid JSON"),
        (b"\xff\x81", None, "not text"),
        (b"[1]", None, "A JSON object"),
        (b'{"do": "end"} {"do": "end"}', None, "column 15"),
        pytest.param(b" " * 3 * LONGEST_REQUEST + b'{"do": "end"}', None, "at most", id="long"),
        ({}, None, "do: This key is required."),
        ({"do": ["end"]}, None, "do: Text in quotes"),
        ({"do": "mvoe"}, None, "do: Unknown request “mvoe”. Did you mean “move”?"),
        ({**END, "side": 1}, None, "side: Text in quotes"),
        ({**END, "side": "wets"}, None, "There is no side “wets”. Did you mean “west”?"),
        ({**END, "side": "east"}, "T11", "It is for west to decide."),
        ({**END, "unti": "chief"}, None, "unti: Unknown key “unti”. Did you mean “unit”?"),
        ({**VIEW, "extra": 1}, None, "extra: Unknown key"),
        ({"do": "move"}, None, "paths: This key is required."),
        ({"do": "move", "paths": {"chief.1": [4, 34]}}, None, "paths.chief.1[1]: A list in [ ]"),
        ({"do": "move", "paths": {"chief.1": [[4, float("nan")]]}}, None, "paths.chief.1[1][2]: A finite"),
        ({"do": "move", "paths": {"chief.1": [[4, True]]}}, None, "paths.chief.1[1][2]: A number"),
        ({"do": "move", "paths": {"chief.1": [[4, 1e308]]}}, "T2", "off the table"),
        ({"do": "move", "paths": {"chief.1": [[4, 2], [4, 48]]}}, "B6", "chief.1 would move 74.0"),
        ({"do": "command", "target": "patrol", "pa": 10**30}, "B3", "PA"),
        ({"do": "measure", "from": "chief.1"}, None, "to: This key is required."),
        ({"do": "measure", "from": "chief.1", "to": "chief.2"}, None, "no figure “chief.2”"),
        ({"do": "watchers", "at": [1e9, 0]}, None, "at[1]: This must be at most"),
        (force("patrol", pa=[7]), None, "faces from 1 to 6, not 7"),
        (force("patrl"), None, "Did you mean “patrol”?"),
        (force(hit=[1]), None, "No die is rolled for “hit”."),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(engine, line, rule, message):
    _, before, refused, after = engine(force("chief"), VIEW, line, VIEW)
    assert (refused["ok"], refused["rule"], refused["decision"]) == (False, rule, before["decision"])
    assert message in refused["message"]
    assert after["view"] == before["view"]


@pytest.mark.parametrize("seed", range(12))
def test_damaged_requests_are_answered_and_refused_ones_leave_the_game_alone(seed):
    chance, verdicts = Random(seed), set()
    game = Game.new(ACTION_POINTS, open_scenario(AMBUSH), seed).forcing({}, ["patrol", "chief"])
    session = Session(game, asks_minor=["west"])
    protocol = Protocol(SavedGame(HotSeat(session, {})))
    for _ in range(80):
        request, before = chance.choice(REQUESTS), session.now
        line = json.dumps(mutated(request, chance) if chance.random() < 0.75 else request)
        answer = json.loads(json.dumps(protocol.answer(line.encode()), allow_nan=False))
        assert answer["ok"] or (answer["message"] and session.now is before), line
        verdicts.add(answer["ok"])
    assert verdicts == {True, False}


def test_a_route_gives_the_planners_figures_and_changes_nothing(engine):
    route = {"do": "route", "unit": "chief", "to": [40, 40]}
    before, straight, safest, after = engine(VIEW, route, {**route, "safest": True}, VIEW)
    (again,) = engine({**route, "via": safest["waypoints"]})
    assert before["view"] == after["view"]
    assert straight["waypoints"] == [safest["waypoints"][-1]] == [[40, 40]]
    assert straight["chance"] <= safest["chance"] == pytest.approx(again["chance"])


def test_a_route_counts_no_enemy_that_its_side_cannot_see(engine):
    route = {"do": "route", "unit": "chief", "to": [58, 42]}
    dummy = {"sides.1.units.1": {"id": "snipers", "dummy": True, "at": [64, 42]}}
    shown = {"sides.1.units.1.camouflaged": False}
    chances = [engine(route, changes=changes)[0]["chance"] for changes in ({}, dummy, shown)]
    assert chances[0] == chances[1] > chances[2]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"unit": "patrol"}, "patrol:"),
        ({"unit": "snipers", "side": "west"}, "not one team"),
        ({"to": [400, 1]}, "off the table"),
        ({"via": [[5, 5]], "safest": True}, "not both"),
    ],
)
def test_a_route_that_cannot_be_judged_is_refused_with_its_cause(engine, keys, cause):
    (answer,) = engine({"do": "route", "unit": "chief", "to": [40, 40], **keys})
    assert not answer["ok"]
    assert cause in answer["message"]
