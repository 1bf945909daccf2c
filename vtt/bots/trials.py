"""T14: what a special rule would do, found on a scratch position with none of the game's dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple

from vtt.engine.dice import Dice
from vtt.engine.special.bearers import index_of
from vtt.engine.special.consequences import Consequence, DoDeed, Outcome, chance_of, die_by_die
from vtt.engine.special.occasions import consequences as set_off_by
from vtt.engine.special.records import Deed, Situation
from vtt.engine.special.scatter import Scattering, aim_test
from vtt.engine.special.using import Use, UseRule
from vtt.engine.steps import Deeds, P, Play, Step
from vtt.geometry.points import step

_TO_THE_GROUND = ("place", "clear")
_MISSES = 4


class LikelyDeed(NamedTuple):
    """A deed that would be done to figures, with its `chance`."""

    deed: Deed
    chance: float


@dataclass(frozen=True)
class Trial(Generic[P]):
    """What some rules would do.

    `position` has what is sure of their costs, tokens, counters, points and terrain. Each of the `gambles` is
    a chance, and that position with one more effect that hangs on a die. The `deeds` are all the rest, such
    as harm and healing: they are listed, and not done.
    """

    position: P
    gambles: tuple[tuple[float, P], ...] = ()
    deeds: tuple[LikelyDeed, ...] = ()


def trial_of_use(view: P, deeds: Deeds[P], team: str, order: Use) -> Trial[P]:
    """What the team's order would cost and do. `deeds` are the game's. Raises `Refusal`."""
    play = Play(view, (), Dice(0), deeds)
    for frame in UseRule(deeds).judge(view, team, order):
        assert isinstance(frame, Step)
        frame.run(play)
    if shot := next((frame for frame in play.stack if isinstance(frame, Scattering)), None):
        return _trial_of_scatter(play.position, deeds, shot)
    return trial_of(play.position, [frame for frame in play.stack[::-1] if isinstance(frame, Consequence)])


def _trial_of_scatter(position: P, deeds: Deeds[P], shot: Scattering) -> Trial[P]:
    """B20: terrain is taken to land on its spot. Harm is weighed there, and on a ring of middling misses."""
    test = aim_test(position, deeds, shot.team, index_of(position).by_id[shot.rule], shot.at)
    misses = (step(shot.at, 360 * n / _MISSES, (test.die.sides + 1) / 2) for n in range(_MISSES))
    on_target, *astray = (
        trial_of(position, set_off_by(position, "use", [Situation(shot.team)], shot.rule, at))
        for at in (shot.at, *misses)
    )
    shares = [(test.chance, on_target), *(((1 - test.chance) / _MISSES, trial) for trial in astray)]
    likely = (LikelyDeed(deed, share * chance) for share, trial in shares for deed, chance in trial.deeds)
    return replace(on_target, deeds=tuple(likely))


def trial_of(position: P, consequences: Sequence[Consequence]) -> Trial[P]:
    """What rules that have been set off would do. What they set off in turn is left out."""
    outcomes = [
        (chance_of(position, outcome.effect), consequence, outcome)
        for consequence in die_by_die(position, consequences)
        for outcome in consequence.outcomes
    ]
    gambles, likely = list[tuple[float, P]](), list[LikelyDeed]()
    for chance, consequence, outcome in sorted(outcomes, key=lambda each: -each[0]):
        after, deeds = _done(position, consequence, outcome) if chance else (position, [])
        likely += (LikelyDeed(deed, chance) for deed in deeds)
        if chance == 1:
            position = after
        elif after is not position:
            gambles.append((chance, after))
    return Trial(position, tuple(gambles), tuple(likely))


def _done(position: P, consequence: Consequence, outcome: Outcome) -> tuple[P, list[Deed]]:
    """The position after an outcome whose die has passed, and the deeds that it leaves to be done."""
    play, left = Play(position, (), Dice(0)), []
    sure = outcome._replace(effect={key: value for key, value in outcome.effect.items() if key != "if"})
    replace(consequence, outcomes=(sure,)).run(play)
    for frame in [frame for frame in play.stack[::-1] if isinstance(frame, DoDeed)]:
        if frame.deed.key in _TO_THE_GROUND:
            frame.run(play)
        else:
            left.append(frame.deed)
    if play.position.chain_of_rules != position.chain_of_rules:
        play.update(chain_of_rules=position.chain_of_rules)
    return play.position, left
