"""T14: trying the action of a special rule on a scratch position."""

import pytest

from tests.games.alternating.kit import start, unit
from vtt.bots.trials import trial_of_use
from vtt.engine.events import Refusal
from vtt.engine.special.tokens import token_names
from vtt.engine.special.using import Use
from vtt.games.alternating.rules.special.deeds import DEEDS


def tried(order, action, *effects):
    rule = {"everyone": True, "action": action, "effects": [{"on": "use", **effect} for effect in effects]}
    game = start([unit("a", (10, 10))], [unit("b", (20, 10))], special_rules={"trick": rule}).activate("a")
    return trial_of_use(game.position, DEEDS, "a", order)


def test_what_is_sure_is_done_and_the_rest_is_listed_with_its_chance():
    trial = tried(
        Use("trick", "b"),
        {"target": "enemy", "gives_up": "shoot"},
        {"give": "marked"},
        {"points": 2, "if": {"die": 5}},
        {"mortal_wounds": "D3", "if": {"die": 4}},
    )
    assert token_names(trial.position, "b") == ["marked"]
    assert "shoot" in trial.position.deeds("a").given_up
    assert (trial.position.score["blue"], trial.position.lost) == (0, ())
    assert [(chance, after.score["blue"]) for chance, after in trial.gambles] == [(1 / 3, 2)]
    assert [(deed.key, deed.team, chance) for deed, chance in trial.deeds] == [("mortal_wounds", "b", 0.5)]


def test_terrain_is_put_down():
    trial = tried(Use("trick", at=(15, 10)), {"range": 10}, {"place": {"kind": "smoke", "radius": 2}})
    assert [piece.kind for piece in trial.position.setup.table.pieces] == ["smoke"]
    assert not trial.deeds


def test_an_order_that_the_rule_refuses_is_refused():
    with pytest.raises(Refusal, match="beyond-its-range"):
        tried(Use("trick", "b"), {"target": "enemy", "range": 3}, {"give": "marked"})
