"""The alternating game through `vtt engine`, with the requests that a script would send."""

import json

import pytest

from tests.files.samples import clash, written

BLUE_FIRST = {"do": "force", "dice": {"initiative": [6, 1]}}
VIEW, END, DEFAULT = {"do": "view"}, {"do": "end"}, {"do": "default"}


def unit(name, *places, profile="trooper", **keys):
    figures = [{"profile": profile, **({"at": at} if at else {})} for at in places]
    return {"id": name, "points": 100, "figures": figures, **keys}


def activate(*units):
    return {"do": "activate", "units": units}


def force(**dice):
    return {"do": "force", "dice": dice}


def kinds(answer):
    return [event.get("purpose", event["kind"]) for event in answer["events"]]


SQUAD, MOB = unit("squad", [10, 10], [10, 12]), unit("mob", [18, 10], [18, 12], [18, 14])
CHARGE = (activate("squad"), {"do": "charge", "target": "mob"})
CARRIER = unit("carrier", [10, 20], profile="tank", type="vehicle", transport={"capacity": 6})


@pytest.fixture
def play(vtt, tmp_path):
    """The answers, once blue has the initiative. Only the last request may be refused."""

    def run(*requests, blue=(SQUAD,), red=(MOB,), options=()):
        path = written(clash({"sides.0.units": blue, "sides.1.units": red, "terrain": []}), tmp_path)
        given = "\n".join(map(json.dumps, [BLUE_FIRST, *requests]))
        lines = vtt("engine", path, "--seed", 1, *options, given=given).stdout.splitlines()
        answers = [json.loads(line, parse_constant=pytest.fail) for line in lines][1:]
        assert len(answers) == len(requests)
        assert [answer for answer in answers[:-1] if not answer["ok"]] == []
        return answers

    return run


def test_the_opening_view(play):
    (answer,) = play(VIEW)
    assert answer["decision"] == {"side": "blue", "kind": "activation", "units": ["squad"]}
    rolls = [(event["unit"], event["dice"]) for event in answer["events"] if event["kind"] == "roll"]
    assert rolls == [("blue", [6]), ("red", [1])]
    view = answer["view"]
    assert (view["turn"], view["initiative"], view["active"], view["chain"]) == (1, "blue", [], [])
    expected = {
        "side": "red",
        "activated": False,
        "figures": 3,
        "assaults": 0,
        "alert": False,
        "engaged": False,
    }
    assert expected.items() <= view["units"]["mob"].items()


def test_a_move_that_is_too_long_is_refused_with_its_figures(play):
    *_, answer = play(activate("squad"), {"do": "move", "unit": "squad", "paths": {"squad.1": [[2.8, 10]]}})
    assert (answer["rule"], answer["message"]) == ("A25", 'squad.1 would move 7.2", and the limit is 6".')


def test_a_sprint_is_a_roll_and_then_a_move(play):
    move = {"do": "move", "paths": {"squad.1": [[6, 10]], "squad.2": [[6, 12]]}}
    shoot = {"do": "shoot", "target": "mob"}
    *_, rolled, _, refused = play(force(sprint=[4]), activate("squad"), {"do": "sprint"}, VIEW, move, shoot)
    assert (rolled["view"]["chain"], rolled["view"]["units"]["squad"]["sprint"]) == (["sprint"], 4)
    assert refused["message"] == "It needs assault weapons or pistols to shoot after: sprint."


def test_shooting_takes_its_casualties_unasked_and_can_be_undone(play):
    shoot = {"do": "shoot", "fire": [{"weapon": "rifle", "target": "mob", "figures": ["squad.1"]}]}
    dice = force(hit=[6], wound=[6], save=[1])
    *_, shot, after, _, before = play(dice, activate("squad"), shoot, VIEW, {"do": "undo"}, VIEW)
    assert kinds(shot) == ["fires", "hit", "wound", "save", "lost"]
    assert [answer["view"]["units"]["mob"]["figures"] for answer in (after, before)] == [1, 3]


def test_a_charge_is_answered_with_fire_and_both_sides_strike(play):
    react = {"do": "react", "side": "red", "units": ["mob"]}
    *_, declared, answered, _, seen = play(force(charge=[6], hit=[1]), *CHARGE, react, END, VIEW)
    reaction = {
        "side": "red",
        "kind": "reaction",
        "units": ["mob"],
        "trigger": "charge",
        "targets": ["squad"],
    }
    assert declared["decision"] == reaction
    assert kinds(answered)[0] == "fires"
    units = seen["view"]["units"].values()
    assert [(each["engaged"], each["assaults"]) for each in units] == [(True, 1), (True, 1)]


def test_a_charge_is_answered_with_flight(play):
    *_, fled, seen = play(force(flee=[1], charge=[1]), *CHARGE, {"do": "flee"}, VIEW)
    assert kinds(fled)[:3] == ["flee", "flee-distance", "advances"]
    assert seen["view"]["units"]["mob"]["activated"]


def test_an_engaged_unit_strikes_or_flees(play):
    near = [unit("mob", [11.5, 10])]
    *_, struck = play(force(hit=[1]), activate("squad"), {"do": "strike"}, red=near)
    *_, seen = play(force(flee=[1]), activate("squad"), {"do": "flee"}, VIEW, red=near)
    assert kinds(struck).count("assault") == 2
    assert not seen["view"]["units"]["squad"]["engaged"]


def test_a_unit_on_alert_is_asked_when_an_enemy_moves(play):
    move = {"do": "move", "paths": {"mob.1": [[18, 9]]}}
    hold = {"do": "react", "units": []}
    _, _, seen, _, moved, held = play(activate("squad"), {"do": "alert"}, VIEW, activate("mob"), move, hold)
    assert seen["view"]["units"]["squad"]["alert"] is True
    assert [moved["decision"][key] for key in ("units", "trigger", "targets")] == [["squad"], "move", ["mob"]]
    assert held["decision"] == {"side": "red", "kind": "action"}


def test_passing_and_coordinating(play):
    pair = [unit(name, [10, y], entry="line") for name, y in (("a", 10), ("b", 13))]
    requests = (activate("a"), {"do": "coordinate"}, {"do": "pass"}, VIEW, activate("a", "b"))
    *_, seen, both = play(*requests, blue=pair)
    assert (seen["view"]["passed"], seen["view"]["units"]["a"]["waiting"], both["ok"]) == (
        ["red"],
        True,
        True,
    )


def test_reserves_and_transports(play):
    blue = [CARRIER, unit("riders", None, embarked_in="carrier"), unit("late", None, reserve="edge")]
    arrive = {"do": "arrive", "at": {"late.1": [5, 20]}}
    first = (VIEW, activate("riders"), {"do": "disembark"}, END, {"do": "pass"})
    before, *_, after = play(
        *first, activate("late"), arrive, {"do": "embark", "target": "carrier"}, VIEW, blue=blue
    )
    posts = [
        [(units[name]["reserve"], units[name]["embarked_in"]) for name in ("riders", "late")]
        for units in (before["view"]["units"], after["view"]["units"])
    ]
    assert posts == [[(None, "carrier"), ("edge", None)], [(None, None), (None, "carrier")]]


def test_measuring_and_watchers(play):
    watchers = {"do": "watchers", "side": "red", "at": [10, 30]}
    measured, watching = play({"do": "measure", "from": "squad.1", "to": "mob.1"}, watchers)
    assert (measured["distance"], measured["sight"]) == (pytest.approx(8 - 32 / 25.4), True)
    assert watching["units"] == ["mob"]


def test_asked_for_a_charge_move_a_script_may_send_the_proposal_back(play):
    opening = (force(charge=[5]), *CHARGE, DEFAULT)
    decision = play(*opening, options=["--ask-all"])[-1]["decision"]
    assert [decision[key] for key in ("kind", "reach", "targets")] == ["charge-move", 10, ["mob"]]
    *_, moved = play(*opening, {"do": "move", "paths": decision["proposal"]}, options=["--ask-all"])
    assert "assault" in kinds(moved)


def test_asked_for_a_denial_and_for_casualties(play):
    blue, red = [unit("seer", [10, 10], profile="seer")], [MOB, unit("witch", [30, 10], profile="seer")]
    requests = (force(psychic=[4], mortal=[1]), activate("seer"), {"do": "cast", "power": "smite"})
    answers = ({"do": "deny"}, {"do": "remove", "figures": ["mob.3"]})
    *_, cast, allowed, removed = play(*requests, *answers, blue=blue, red=red, options=["--ask-all"])
    details = {"kind": "denial", "units": ["witch"], "power": "smite", "caster": "seer", "roll": 8}
    assert details.items() <= cast["decision"].items()
    assert {"kind": "casualties", "count": 1, "cause": "power"}.items() <= allowed["decision"].items()
    assert kinds(removed) == ["lost"]


def test_asked_where_the_passengers_of_a_wreck_go(play):
    red = [CARRIER, unit("riders", None, None, embarked_in="carrier")]
    blue = [unit("gun", [3, 20], profile="tank", type="vehicle")]
    dice = force(shots=[6], hit=[6], wound=[6], save=[1], damage=[6], wreck=[6])
    opening, keys = (dice, activate("gun"), {"do": "shoot", "target": "carrier"}), {"blue": blue, "red": red}
    decision = play(*opening, **keys, options=["--ask-all"])[-1]["decision"]
    assert decision["kind"] == "bail-out"
    *_, out = play(*opening, {"do": "disembark", "at": decision["proposal"]}, **keys, options=["--ask-all"])
    assert kinds(out) == ["disembarks", "wreck"]


def test_asked_whom_to_strike(play):
    red = [unit("left", [8.5, 10]), unit("right", [11.5, 10])]
    opening = (force(hit=[1]), activate("squad"), {"do": "strike"})
    answers = play(*opening, DEFAULT, DEFAULT, red=red, options=["--ask-all"])
    blows = next(answer["decision"] for answer in answers if answer["decision"]["kind"] == "blows")
    assert blows["targets"] == ["left", "right"]


def test_a_shipped_battle_is_listed_and_drawn(vtt, tmp_path):
    listed = {entry["name"]: entry["ruleset"] for entry in json.loads(vtt("scenarios", "--json").stdout)}
    assert listed["first-blood"] == "alternating"
    picture = tmp_path / "table.png"
    assert (
        vtt("render", written(clash(), tmp_path), "-o", picture, "--side", "red", "--arcs", "blue").exit_code
        == 0
    )
    assert picture.read_bytes().startswith(b"\x89PNG")
