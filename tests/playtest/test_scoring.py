import pytest

from tests import builders
from tests.games.alternating import kit
from vtt.catalogue import ruleset_of
from vtt.engine.game import Game
from vtt.engine.orders import Default, Move, React
from vtt.games.action_points.rules.movement.moving import MoveRule
from vtt.games.alternating.rules import orders
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.playtest.scorer import scorer_for
from vtt.wording.rulebook.source import source


def scored(position, dice, cards, *given):
    scorer, scenes = scorer_for(position), []
    game, events = Game.new(ruleset_of(position), position, 0).forcing(dice, cards).resumed(scenes)
    waiting = list(given)
    while waiting or (game.decision and game.decision.minor):
        order = Default() if game.decision.minor else waiting.pop(0)
        scorer.count_order(game, order)
        game, told = game.apply(order, None, scenes)
        events += told
    for event, scene in zip(events, scenes, strict=True):
        scorer.count_event(event, scene)
    return scorer.tally


def test_opportunity_fire_is_scored_to_the_watcher():
    start = builders.position([builders.unit("squad", (10, 10), (10, 13))], [builders.unit("nest", (40, 10))])
    dice = {"morale": [1], "accuracy": [1], "effect": [1]}
    tally = scored(
        start, dice, ["squad"], Move({"squad.1": [(15, 10)], "squad.2": [(15, 13)]}), React(["nest"])
    )
    assert (tally.first, tally.losses) == ("blue", {("blue", "reaction"): 1})
    assert (tally.dealt, tally.taken) == ({"nest": 1}, {"squad": 1})
    assert [side for side, _x, _y in tally.fallen] == ["blue"]
    once = ("B2", "B3", "B6", "B16", "B17", "T2", "T3", "T4", "T8")
    assert tally.rules == {**dict.fromkeys(once, 1), "B1": 2}


def test_wounds_are_scored_as_a_share_of_the_points():
    start = kit.position([kit.unit("squad", (10, 10))], [kit.tank("tank", (20, 10), points=120)])
    dice = {"initiative": [6, 1], "hit": [6], "wound": [6], "save": [1]}
    tally = scored(
        start, dice, None, orders.Activate(["squad"]), Move({"squad.1": [(11, 10)]}), Shoot("tank")
    )
    wounds = start.figures["tank.1"].profile.wounds
    assert tally.taken["tank"] == tally.dealt["squad"] == pytest.approx(2 * 120 / wounds)
    assert (tally.first, tally.losses) == ("blue", {})
    assert {rule for rule in tally.rules if rule[0] == "A"} == {"A1", "A2", "A3", "A5", "A25", "A26", "A27"}


@pytest.mark.parametrize(
    "start",
    [builders.position([builders.unit("a", (9, 9))]), kit.position([kit.unit("a", (9, 9))])],
    ids=["action-points", "alternating"],
)
def test_every_rule_of_the_book_is_counted_or_said_not_to_be(start):
    assert scorer_for(start).rules.keys() == source(ruleset_of(start).id)["rules"].keys()


def test_an_action_that_its_game_does_not_count_is_counted_by_its_orders(monkeypatch):
    monkeypatch.setattr(MoveRule, "rule", "B99")
    start = builders.position([builders.unit("squad", (10, 10))], [builders.unit("far", (110, 70))])
    assert scorer_for(start).rules["B99"] == "Orders given"
    assert scored(start, {}, ["squad"], Move({"squad.1": [(12, 10)]})).rules["B99"] == 1
