"""What a games box holds: adjusted rolls, a die rolled again, tokens, templates, terrain and profiles."""

import pytest

from tests import builders
from tests.engine.referee.test_interventions import battle, rolled, skirmish
from tests.games.alternating import kit
from vtt.engine.events import Refusal
from vtt.engine.orders import Default, Move, React, Shoot
from vtt.engine.real_dice import DiceWanted, RerollOffered, by_hand
from vtt.engine.referee.adjustments import Adjustment, AdjustRoll, KeepAdjustment, adjustment_of
from vtt.engine.referee.ground import LayTemplate, PlaceTerrain, RemoveTerrain
from vtt.engine.referee.interventions import RemoveFigure, SetDial
from vtt.engine.referee.rulings import FixDice, Overrule, PauseAfterRolls, UseRealDice
from vtt.engine.referee.tallies import SetCounter, SetTokens, counters_in_play, tokens_in_play
from vtt.engine.referee.troops import ChangeProfile, PutBack, TakeOff
from vtt.engine.special.tokens import token_names
from vtt.engine.special.using import Use
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.orders import Activate
from vtt.games.alternating.rules.shooting.order import Shoot as AlternatingShoot
from vtt.games.alternating.rules.shooting.volley import possible_shots, salvos_of
from vtt.games.alternating.rules.totals import charge_test
from vtt.session.bot_runner import BotRunner
from vtt.session.commands import Begin, ForceDice, GiveOrder, Intervene, Undo
from vtt.ui.menus.matches import Match
from vtt.wording.language import use_language
from vtt.wording.log import brief_line, log_line
from vtt.wording.referee import targets_text

PLUS_ONE = Adjustment(1)


def do(seat, *steps):
    """Gives orders and interventions, and returns the events of the last."""
    for step in steps:
        events = seat.submit(Intervene(step) if callable(step) else GiveOrder(step))
    return events


def roll_of(events, purpose):
    return next(e.values for e in events if e.kind == "roll" and e.values["purpose"] == purpose)


def firefight(**dice):
    return skirmish(red=[builders.unit("r", (40, 10), (40, 13))], dice=dice)


def gunfight(**dice):
    seat = battle(red=[kit.unit("r", (20, 10), (20, 12))], dice=dice)
    do(seat, Activate(["a"]))
    return seat


def under_rules(rules, game):
    if game == "skirmish":
        position = builders.position(
            [builders.unit("a", (10, 10))], [builders.unit("r", (40, 10))], special_rules=rules
        )
        seat = Match(position, ("Alex", "Camille"), seed=0).seated()
        seat.submit(ForceDice({}, ["a"]))
    else:
        position = kit.position([kit.unit("a", (10, 10))], [kit.unit("r", (20, 10))], special_rules=rules)
        seat = Match(position, ("Alex", "Camille"), seed=0, mustered=True).seated()
        seat.submit(ForceDice({"initiative": [6, 1]}))
    seat.submit(Begin())
    if game == "battle":
        do(seat, Activate(["a"]))
    return seat


CHANGES = [
    (AdjustRoll(("a",), "morale", Adjustment(-2, "failed")), "this time: −2, re-roll"),
    (AdjustRoll(("a",), "morale", PLUS_ONE, kept=True), "from now on: +1"),
    (PauseAfterRolls(True), "pauses"),
    (SetTokens("r", "burning", 2), "“burning”: 2 (was 0)"),
    (SetCounter("red", "command", 3), "“command”: 3 (was 0)"),
    (PlaceTerrain("woods", (30, 30), 4), "put down terrain"),
    (TakeOff(("r",)), "without destroying"),
]


@pytest.mark.parametrize(
    ("game", "change", "words"),
    [
        *((game, *case) for game in (skirmish, battle) for case in CHANGES),
        (skirmish, ChangeProfile("r.1", "grade", 1), "veteran (was trained)"),
        (skirmish, ChangeProfile("r.1", "rifle/rate", 1), "Rate of fire: 2 (was 1)"),
        (battle, ChangeProfile("r.1", "bs", -1), "Ballistic Skill: 2+ (was 3+)"),
    ],
)
def test_each_is_logged_saved_and_undone(game, change, words):
    seat = game()
    before = seat.session.game
    (event,) = do(seat, change)
    assert words in log_line(event, seat.names).text
    assert builders.reloaded(seat.session.game) == seat.session.game != before
    seat.submit(Undo())
    assert seat.session.game == before


def test_a_modifier_counts_once_and_a_kept_one_stays():
    plain = roll_of(do(gunfight(), AlternatingShoot("r")), "hit")["needs"]
    seat = gunfight(wound=[1])
    less = AdjustRoll(("a",), "hit", Adjustment(-1))
    assert (
        roll_of(do(seat, less, KeepAdjustment(("a",), "hit"), less, AlternatingShoot("r")), "hit")["needs"]
        == plain + 2
    )
    assert [adjustment_of(seat.view, "a", "hit", kept=kept).modifier for kept in (False, True)] == [0, -1]


def test_a_kept_modifier_and_a_like_one_for_this_charge_both_count():
    seat = gunfight()
    do(seat, AdjustRoll(("a",), "charge", PLUS_ONE, kept=True), AdjustRoll(("a",), "charge", PLUS_ONE))
    assert charge_test(seat.view, 9, "a").chance == pytest.approx(21 / 36)


def test_an_adjustment_for_another_order_is_dropped_before_it_can_count():
    seat = firefight()
    events = do(seat, AdjustRoll(("a",), "morale", PLUS_ONE), Move({"a.1": [(12, 10)], "a.2": [(12, 13)]}))
    assert events[0].kind == "referee-unused"
    assert not seat.view.tokens


@pytest.mark.parametrize("firing", [["r"], []])
def test_one_given_at_a_reaction_counts_there_and_does_not_linger(firing):
    seat = firefight(morale=[1], accuracy=[10])
    do(seat, Move({"a.1": [(12, 10)], "a.2": [(12, 13)]}))
    assert seat.decision.kind == "reaction"
    events = do(seat, AdjustRoll(("r",), "accuracy", Adjustment(0, "failed")), React(firing))
    assert rolled(events, "accuracy") == [[10] * 4] * len(firing)
    assert not seat.view.tokens


@pytest.mark.parametrize("reroll", ["", "failed"])
def test_a_modifier_given_by_hand_counts_in_overwatch(reroll):
    seat = battle(red=[kit.unit("r", (17, 10), (17, 12))], dice={"hit": [5], "wound": [1], "charge": [1]})
    do(seat, Activate(["a"]), Charge("r"), AdjustRoll(("r",), "hit", Adjustment(1, reroll)))
    (salvo,) = salvos_of(seat.view, possible_shots(seat.view, "r", "a", "overwatch"), "overwatch")
    events = do(seat, React(["r"]))
    hits = roll_of(events, "hit")
    assert hits["needs"] == salvo.hit_test.needs == 5
    assert hits["passes"] > 0
    assert "referee-unused" not in [event.kind for event in events]
    assert not seat.view.tokens


def test_a_modifier_given_by_hand_counts_on_an_invulnerable_save():
    seat = gunfight(hit=[6], wound=[6], save=[6])
    do(seat, ChangeProfile("r.1", "invulnerable", -4, comrades=True), AdjustRoll(("r",), "save", PLUS_ONE))
    save = roll_of(do(seat, AlternatingShoot("r")), "save")
    assert (save["invulnerable"], save["needs"]) == (True, save["save"] - 1)


@pytest.mark.parametrize(
    ("game", "roll", "order"),
    [("battle", "hit", AlternatingShoot("r")), ("skirmish", "accuracy", Shoot("r"))],
)
def test_a_penalty_given_by_hand_is_not_ignored(game, roll, order):
    def needs(*steps):
        seat = under_rules({"steady": {"everyone": True, "effects": [{"ignore": "penalties"}]}}, game)
        values = roll_of(do(seat, *steps, order), roll)
        return values.get("tests", [values])[0]["needs"]

    assert abs(needs(AdjustRoll(("a",), roll, Adjustment(-1))) - needs()) == 1


@pytest.mark.parametrize(("code", "hits"), [("en", "3+: 1 hit of 1"), ("fr", "3+\xa0: 1 touche sur 1")])
def test_a_pause_says_who_rolls_and_with_what(code, hits):
    weapons = {"rifle": kit.WEAPONS["rifle"] | {"name": "Lobber", "type": "assault", "shots": "D3"}}
    position = kit.position([kit.unit("a", (10, 10))], [kit.unit("r", (20, 10))], weapons=weapons)
    seat = Match(position, ("Alex", "Camille"), seed=0, mustered=True).seated()
    seat.submit(ForceDice({"initiative": [6, 1], "shots": [1], "hit": [6], "wound": [1]}))
    seat.submit(Begin())
    do(seat, Activate(["a"]), PauseAfterRolls(True))
    _, (shots, _hit, wound) = answered(seat, AlternatingShoot("r"), lambda stop: [])
    use_language(code)
    assert targets_text(shots.targets).replace("\xa0", "") == "Lobber: D3"
    assert brief_line(wound.events[-1], seat.names) == f"A · Lobber · {hits}"


def test_an_active_unit_that_is_taken_off_is_not_said_to_have_an_activation_left():
    seat = gunfight()
    assert "taken-back" not in [event.kind for event in do(seat, TakeOff(("a",)))]
    assert seat.decision.side == "blue"


def answered(seat, order, answer):
    """Gives the order, with `answer` for each stop. Returns its events and the stops."""
    handfuls, stops = [], []
    while True:
        try:
            with by_hand(handfuls, ()):
                return do(seat, order), stops
        except DiceWanted as wanted:
            stops.append(wanted)
            handfuls.append(answer(wanted))


def test_one_die_is_rolled_again_from_the_same_purpose():
    seat = firefight(effect=[10])
    do(seat, PauseAfterRolls(True), FixDice("accuracy", (10, 9, 1)))
    events, _ = answered(seat, Shoot("r"), lambda stop: [0] * (stop.purpose == "accuracy"))
    roll = roll_of(events, "accuracy")
    (test,) = roll["tests"]
    assert (test["dice"], test["discarded"], test["passes"]) == ([10, 9, 1], [0], 1)
    assert roll["special_rules"] == [":referee"]


def test_a_die_that_was_rolled_again_cannot_be_picked():
    seat = firefight(effect=[10])
    again = AdjustRoll(("a",), "accuracy", Adjustment(0, "failed"))
    do(seat, PauseAfterRolls(True), again, FixDice("accuracy", (1, 10, 9)))
    events, stops = answered(seat, Shoot("r"), lambda stop: [1] * (stop.purpose == "accuracy"))
    assert stops[0].shown == [(1, True), (9, False)]
    assert rolled(events, "accuracy") == [[1, 10, 9]]


def test_real_saves_are_picked_from_together():
    seat = gunfight()
    do(seat, PauseAfterRolls(True), UseRealDice(True))

    def answer(stop):
        if isinstance(stop, RerollOffered):
            return [2] * (stop.purpose == "save")
        return [6, 6, 1, 6] if (stop.purpose, stop.count) == ("save", 4) else [6] * stop.count

    events, stops = answered(seat, AlternatingShoot("r"), answer)
    assert [stop.count for stop in stops if stop.purpose == "save"] == [4, 0, 1]
    saves = roll_of(events, "save")
    assert (saves["dice"], saves["discarded"], saves["sources"]) == ([6, 6, 1, 6, 6], [2], ["hand"] * 5)
    assert not seat.view.lost


def test_a_hidden_team_keeps_its_secret():
    seat = skirmish()
    do(seat, SetDial("r.1", "camouflage", 1))
    changes = (
        SetTokens("r", "posted", 1),
        AdjustRoll(("r",), "morale", PLUS_ONE, True),
        ChangeProfile("r.1", "armour", 1),
    )
    for change in (*changes, TakeOff(("r",)), PutBack("r", (100, 70))):
        assert [event.known(["blue"]).kind for event in do(seat, change)] == ["referee-in-secret"]
        view = seat.session.game.position.known(["blue"])
        assert (view.tokens, view.withdrawn, "r" in view.units) == ({}, (), False)
    assert do(seat, LayTemplate((100, 70), 9))[0].values["under"] == {}
    assert [event.kind for event in do(seat, PlaceTerrain("rock", (100, 70), 9))] == [
        "referee-terrain-blocked"
    ]


def test_a_template_lists_the_figures_that_it_touches():
    assert do(skirmish(), LayTemplate((10, 6), 3))[0].values["under"] == {"a": ["a.1"]}


def test_terrain_has_its_effect_until_it_is_taken_away():
    seat = firefight()
    (event,) = do(seat, PlaceTerrain("high-wall", (25, 10), 10, 90))
    assert seat.session.game.check(Shoot("r"))
    do(seat, RemoveTerrain(event.values["terrain"]))
    assert seat.session.game.check(Shoot("r")) is None
    with pytest.raises(Refusal, match="terrain-on-figure"):
        do(seat, PlaceTerrain("rock", (10, 10), 3))


def test_a_changed_profile_is_played_and_keeps_its_id():
    seat = gunfight()
    do(seat, ChangeProfile("a.1", "bs", 2))
    assert len({figure.profile.id for figure in seat.view.figures.values() if figure.unit == "a"}) == 1
    hits = [e.values["needs"] for e in do(seat, AlternatingShoot("r")) if e.values.get("purpose") == "hit"]
    assert sorted(hits) == [3, 5]


@pytest.mark.parametrize("game", [skirmish, battle])
def test_a_last_unit_taken_off_gives_no_points_and_no_wipe_out(game):
    seat = game()
    do(seat, RemoveFigure("r.2"), TakeOff(("r",)))
    while seat.view.turn == 1:
        do(seat, Default())
    assert (seat.view.result, seat.view.score["blue"], seat.view.lost) == (None, 0, ("r.2",))
    do(seat, PutBack("r", (40, 30)))
    assert list(seat.view.standing["r"]) == ["r.1"]


def test_passengers_leave_and_come_back_with_their_transport():
    seat = battle([kit.carrier("t", (10, 20)), kit.riders("p", "t"), kit.spare("s")])
    do(seat, TakeOff(("t",)))
    assert seat.decision.units == ("s",)
    do(seat, PutBack("t", (20, 20)))
    assert seat.view.passengers("t") == ["p"]


@pytest.mark.parametrize(("game", "shoot"), [("skirmish", Shoot("r")), ("battle", AlternatingShoot("r"))])
def test_rules_see_the_tokens_and_counters_and_their_refusals_can_be_overruled(game, shoot):
    action = {"counter": "command", "uses": 1, "range": 2, "target": "enemy", "if": {"token": "ready"}}
    effects = [{"forbid": order, "unless": {"token": "free"}} for order in ("move", "shoot")]
    rules = {
        "held": {"everyone": True, "action": action, "effects": [*effects, {"on": "use", "give": "used"}]}
    }
    seat = under_rules(rules, game)
    assert (tokens_in_play(seat.view), counters_in_play(seat.view)) == (
        ["free", "ready", "used"],
        ["command"],
    )
    do(seat, SetTokens("a", "free", 1))
    assert seat.session.game.check(shoot) is None
    codes = set()
    for orders in ([shoot], [Move({"a.1": [(11, 10)]})], [Use("held", "r")] * 2):
        seat = under_rules(rules, game)
        for order in orders:
            while refusal := seat.session.game.check(order):
                assert refusal.code not in seat.view.waived
                codes.add(refusal.code)
                assert "{" not in log_line(do(seat, Overrule(refusal))[0], seat.names).text
            assert {"fires", "moved", "uses"} & {event.kind for event in do(seat, order)}
    assert codes == {"forbidden", "counter-short", "no-uses-left", "beyond-its-range", "conditions-unmet"}
    assert token_names(seat.view, "r") == ["used"]


@pytest.mark.parametrize("game", [skirmish, battle])
@pytest.mark.parametrize("teams", [("r",), ("a",)])
def test_bots_play_on_without_a_unit_that_was_taken_off(game, teams):
    seat, runner = game(), BotRunner()
    do(seat, ChangeProfile("r.1", "armour" if game is skirmish else "save", 1), TakeOff(teams))
    while seat.view.turn == 1:
        do(seat, runner.choice(seat.session.now, "tactical", 60).order)
    assert seat.view.is_withdrawn(teams[0])
