"""B15: spotting what is under a marker."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vtt.engine.events import Refusal
from vtt.engine.fire.aiming import ranges
from vtt.engine.fire.cover import cover_levels
from vtt.engine.offers import Offer
from vtt.engine.orders import Action
from vtt.engine.rolls import DieTest
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.records import Applied, Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.engine.terrain import COVERS, Cover
from vtt.games.action_points.rules.camouflage.hiding import reveal
from vtt.games.action_points.rules.d10 import d10_test, experience_score, take_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import TeamAction, pay, require_able, require_pa
from vtt.games.action_points.rules.settings import Rules
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Floats
from vtt.geometry.sight.lines import Eye


@dataclass(frozen=True)
class Spot(Action):
    """The order to look at the marker `target`, for so many `pa` or the least that it takes."""

    do = "spot"
    target: str
    pa: int | None = None


def marker_eye(position: Skirmish, marker: str) -> Eye:
    """A marker as sight meets it.

    It hugs a hedge as a trooper's base would; under base sight, only its centre shows.
    """
    probe = position.setup.probe(position.markers[marker].at)
    level = position.markers[marker].level
    stature = level and probe.base.usual_height + level * position.rules.storey_height
    if position.rules.sight == "centre":
        return Eye(marker, probe, 0.0, stature)
    return Eye(marker, Footprint.point(probe.at), probe.base.radius, stature)


def enemy_markers(view: Skirmish, team: str) -> list[str]:
    return [name for name, marker in view.markers.items() if marker.side != view.teams[team].side]


def spotting_modifiers(rules: Rules, length: float, cover: Cover, extra_pa: int = 0) -> dict[str, int]:
    """What is added to the die of one who looks from so far away at a marker in that cover."""
    return {
        "distance": int(_bands(rules, length)) * rules.spot_per_band,
        f"{cover}-cover": getattr(rules.spot_cover, cover, 0),
        "extra-pa": extra_pa * rules.spot_per_extra_pa,
    }


def _bands(rules: Rules, lengths: Floats | float) -> Floats:
    return np.asarray(np.floor((lengths + rules.tolerance) / rules.spot_band))


def spotting_chances(rules: Rules, experience: DieTest, lengths: Floats, covers: NDArray[np.intp]) -> Floats:
    """The chance to spot from each of many distances, at a marker in each of `covers` (from `COVERS`)."""
    cases = _bands(rules, lengths) * len(COVERS) + covers
    _, firsts, ranks = np.unique(cases, return_index=True, return_inverse=True)
    tests = (experience.modified(spotting_modifiers(rules, lengths[n], COVERS[covers[n]])) for n in firsts)
    return np.array([test.chance for test in tests])[ranks]


def spotting_test(position: Skirmish, team: str, marker: str, extra_pa: int = 0) -> DieTest:
    """The test to spot the marker, from the best placed figure that sees it. Raises `Refusal`."""
    rules, mark = position.rules_of(team), marker_eye(position, marker)
    sight = position.sight_blockers.sees(position.eyes(team), [mark])[:, 0]
    lookers = [eye for eye, sees in zip(position.eyes(team), sight, strict=True) if sees]
    if not lookers:
        position.forbid(Refusal("B15", "no-sight", mark.footprint.at, unit=team, target=marker))
        lookers = position.eyes(team)
    origins = [eye.footprint.at for eye in lookers]
    levels = cover_levels(position.setup, origins, [position.setup.probe(mark.footprint.at)])[:, 0]
    options = [
        spotting_modifiers(rules, length, COVERS[level], extra_pa)
        for length, level in zip(ranges(rules, lookers, [mark])[:, 0].tolist(), levels.tolist(), strict=True)
    ]
    modifiers = min(options, key=lambda modifiers: sum(modifiers.values()))
    situation = Situation(team, distance=float(ranges(rules, lookers, [mark]).min()))
    test = d10_test(rules, experience_score(position, situation), modifiers)
    return test.under(_effects_on_spotting(position, situation, marker))


def _effects_on_spotting(position: Skirmish, situation: Situation, marker: str) -> list[Applied]:
    """T14: the effects on the test. Those that depend on what is under the marker are its owner's secret."""
    blind = effects_on(position, "roll", "spot", situation)
    if marker not in position.under:
        return list(blind)
    owner = position.markers[marker].side
    actual = effects_on(position, "roll", "spot", situation._replace(other=position.under[marker]))
    return [*blind, *(applied._replace(secret=owner) for applied in actual if applied not in blind)]


def try_to_spot(play: Play[Skirmish], team: str, marker: str, extra_pa: int) -> bool:
    """Rolls to spot, reveals the marker on a pass, and returns whether it did."""
    play.tell("spots", play.position.secret(team), unit=team, target=marker)
    spotted = take_test(
        play,
        team,
        "spot",
        "spot",
        spotting_test(play.position, team, marker, extra_pa),
        other=play.position.under[marker],
    )
    if spotted:
        reveal(play, play.position.under[marker], "spotted")
    return spotted


@dataclass(frozen=True)
class Spotting(Step[Skirmish]):
    """Pays `pa`, and tries to spot the marker."""

    tag = "Spotting"
    judges_again = True
    team: str
    marker: str
    pa: int

    def run(self, play: Play[Skirmish]) -> None:
        pay(play, self.team, self.pa)
        try_to_spot(play, self.team, self.marker, self.pa - play.position.rules_of(self.team).spot_cost)


class SpotRule(TeamAction):
    """The action of looking under an enemy marker. PA beyond its cost make the test easier."""

    rule = "B15"
    order = Spot
    frames = (Spotting,)

    def judge(self, view: Skirmish, actor: str, order: Spot) -> Frames[Skirmish]:
        _require_able_to_spot(view, actor)
        if order.target not in enemy_markers(view, actor):
            raise Refusal("B15", "not-a-marker", name=order.target)
        cost = view.rules_of(actor).spot_cost
        pa = cost if order.pa is None else order.pa
        if pa < cost:
            raise Refusal("B15", "too-few-pa", cost=cost)
        require_pa(view, actor, pa)
        spotting_test(view, actor, order.target)
        return (Spotting(actor, order.target, pa),)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        orders = {marker: Spot(marker, unit=actor) for marker in enemy_markers(view, actor)}
        if_none = Refusal("B15", "no-marker")
        return [self.offer(view, actor, orders, require=_require_able_to_spot, if_none=if_none)]


def _require_able_to_spot(view: Skirmish, team: str) -> None:
    require_able(view, team, view.rules_of(team).spot_cost)
