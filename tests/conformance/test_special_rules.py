"""T14: under random special rules, the odds are the engine's, and a game keeps every promise of the suite."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests import builders
from tests.builders import block, figure
from tests.conformance.outcomes import mean, outcomes, passes
from tests.conformance.referee import LAWS, random_game
from tests.conformance.subjects import WITH_RULES
from tests.engine.special.random_rules import with_random_rules
from tests.games.alternating import kit
from vtt.engine.orders import Default, Shoot
from vtt.engine.special.records import subject_of
from vtt.games.action_points.analysis.odds import combat_odds, fire_odds
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.shooting.volley import aim
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.rules.shooting import order as shooting
from vtt.games.alternating.rules.shooting.volley import salvos_of
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for

games = pytest.mark.parametrize(
    ("ruleset", "seed"), [(name, seed) for name in WITH_RULES for seed in range(10)]
)


@cache
def played(ruleset, seed):
    return list(random_game(WITH_RULES[ruleset], seed))


@games
def test_every_law_holds_under_random_rules(ruleset, seed):
    turns = played(ruleset, seed)
    assert turns[-1].after.position.result
    for turn in turns:
        for law in LAWS:
            law(WITH_RULES[ruleset], turn)


@games
def test_a_game_ends_under_defaults_and_all_of_it_is_worded(ruleset, seed):
    game = played(ruleset, seed)[0].game
    for _ in range(400):
        game = game.apply(Default())[0] if game.decision else game
    assert game.position.result
    for turn in played(ruleset, seed):
        names = names_for(turn.after.position)
        for event in turn.events:
            line = log_line(event, names)
            assert line or "special_rules" not in event.values, event


def under_rules(trial, seed, count):
    """The game with random rules on an attack and on the morale test after it.

    None does a deed of its own.
    """
    vocabulary = trial.position.vocabulary

    def bears_on_the_attack(effect):
        subject = subject_of(effect)
        harms_another = "mortal_wounds" in effect and (
            effect.get("against") or "to" in effect or effect["roll"] not in ("hit", "wound")
        )
        return (
            vocabulary.role_of(subject) or subject[1] in ("morale", "experience", "strike-first")
        ) and not harms_another

    position = with_random_rules(
        Random(seed), trial.position, count, accepts=bears_on_the_attack, standing=True
    )
    return replace(trial.game, position=position)


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_of_the_action_points_game(seed):
    blue = [builders.unit("a", (10, 20))]
    red = [
        builders.unit("b", (16, 20), (16, 23), profile="civilian"),
        builders.unit("c", (19, 28), profile="civilian"),
    ]
    game = under_rules(builders.start(blue, red, [block("crater", 14, 17, 19, 26)]), seed, 4)
    view, found = game.position, outcomes(game, Shoot("b"))
    odds = fire_odds(view, aim(view, "a", "b"), "b")
    automatic = mean(
        found,
        lambda _, events: sum(
            e.values["passes"] for e in events if e.kind == "automatic" and e.values["roll"] == "accuracy"
        ),
    )
    losses = mean(found, lambda after, _: 2 - len(after.standing.get("b", ())))
    drops = mean(found, lambda after, _: not after.steady("b"))
    assert (odds.hits, odds.losses, odds.drops) == pytest.approx(
        (mean(found, passes("accuracy")) + automatic, losses, drops)
    )


@pytest.mark.parametrize("seed", range(30))
def test_the_odds_of_close_combat(seed):
    game = under_rules(
        builders.start(
            [builders.unit("a", (10, 20))],
            [builders.unit("b", (16, 20), profile="civilian"), builders.bystander()],
        ),
        seed,
        5,
    )
    beaten = lambda after, _: "b" not in after.standing and "a" in after.standing  # noqa: E731
    assert combat_odds(game.position, "a", "b") == pytest.approx(mean(outcomes(game, Assault("b")), beaten))


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_of_the_alternating_game(seed):
    trial = kit.start(
        [kit.unit("a", figure((10, 10), "shooter"))],
        [kit.unit("b", (31, 10), (31, 12), profile="tough"), kit.tank("r", (33, 16))],
        [block("woods", 29, 5, 35, 13)],
        weapons={"launcher": {"type": "heavy", "range": 36, "strength": 5, "ap": -1}},
        profiles={"shooter": kit.profile("launcher"), "tough": kit.profile(wounds=2)},
    ).activate("a")
    game, order = under_rules(trial, seed, 4), shooting.Shoot("b")
    view, found = game.position, outcomes(game, order)
    odds = expected_losses(view, salvos_of(view, shooting.judge_shots(view, "a", order), "action"), "b")
    losses = mean(found, lambda after, _: 2 - len(after.survivors.get("b", ())))
    wounds = mean(found, lambda after, _: 4 - sum(map(after.wounds_left, after.survivors.get("b", ()))))
    assert (odds.wounds, odds.losses) == pytest.approx((wounds, losses))
