"""A29: the pile-in and the consolidation."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from vtt.engine.events import Refusal
from vtt.engine.movement.coherency import coherency_shortfall, incoherence
from vtt.engine.movement.paths import Tracks
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.melee.approach_paths import CONTACT, Ways, approaches
from vtt.games.alternating.rules.movement.paths import start_move, walk
from vtt.games.alternating.rules.movement.proposed_moves import ProposedMove
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.bases import distance, within
from vtt.geometry.tracks import Track


@dataclass(frozen=True)
class PileIn(ProposedMove):
    """Asks for the move towards the enemy before a unit strikes."""

    tag = "PileIn"
    kind = "pile-in"
    rule = "A29"

    def applies(self, position: Battle) -> bool:
        """Whether a figure could come any nearer."""
        enemies = position.enemies_of(position.units[self.unit].side).values()
        return bool(enemies) and any(
            self.allowance(position, name) and not any(within(base, enemy, CONTACT) for enemy in enemies)
            for name, base in position.standing.get(self.unit, {}).items()
        )

    def is_foregone(self, view: Battle) -> bool:
        """Whether no figure has room to come nearer to the enemies that it fights."""
        return bool(self.targets(view)) and not self.proposal(view)

    def allowance(self, view: Battle, figure: str) -> float:
        return view.rules_of(self.unit).pile_in if view.profile(figure).move else 0

    def candidates(self, view: Battle) -> Iterator[Ways]:
        """Paths that close with its targets, and draw in no other unit."""
        if targets := self.targets(view):
            budget = max(self.allowance(view, name) for name in view.standing[self.unit])
            yield from approaches(view, self.unit, targets, budget, homing=True)

    def targets(self, view: Battle) -> list[str]:
        """The units that it fights; or the nearest enemy, for a charger with nobody left beside it."""
        return view.opponents(self.unit) or [min(view.foes_of(self.unit), key=partial(view.gap, self.unit))]

    def require(self, before: Battle, after: Battle, tracks: Tracks) -> None:
        rules, enemies = before.rules, before.enemies_of(before.units[self.unit].side)
        for name, start in before.standing[self.unit].items():
            end = after.footprints[name]
            gaps = {
                other: distance(start, enemy)
                for other, enemy in (before.level_with(name, enemies) or enemies).items()
            }
            nearest = [other for other in gaps if gaps[other] <= min(gaps.values()) + rules.tolerance]
            if not any(within(end, enemies[other], gaps[other] + rules.tolerance) for other in nearest):
                before.forbid(Refusal("A29", "not-towards", end.at, figure=name, other=nearest[0]))
        fault = incoherence(rules, after.standing[self.unit])
        allowed = coherency_shortfall(rules, before.standing[self.unit])
        if fault and coherency_shortfall(rules, after.standing[self.unit]) > allowed:
            before.forbid(fault)

    def outcome(self, tracks: Tracks) -> Frames[Battle]:
        return (MeleeMove(tracks, self.kind),) if tracks else ()


@dataclass(frozen=True)
class Consolidation(PileIn):
    """Asks for the move towards the enemy after a melee."""

    tag = "Consolidation"
    kind = "consolidation"

    def allowance(self, view: Battle, figure: str) -> float:
        return view.rules_of(self.unit).consolidation if view.profile(figure).move else 0

    def targets(self, view: Battle) -> list[str]:
        return view.opponents(self.unit)


@dataclass(frozen=True)
class MeleeMove(Step[Battle]):
    """A move that may engage. It draws no fire (A13)."""

    tag = "Closing"
    tracks: Mapping[str, Track]
    gait: str

    def run(self, play: Play[Battle]) -> None:
        start_move(play, self.tracks, self.gait)
        walk(play, self.tracks)
        position = play.position
        if self.gait == "charge":
            charger = position.figures[next(iter(self.tracks))].unit
            charges = [Situation(charger, target) for target in position.opponents(charger)]
            happen(play, "charged", *(situation.flipped() for situation in charges))
            happen(play, "charge", *charges)
            happen(play, "move", Situation(charger))
        # A13, A24: being engaged ends an alert, and the whole part's coordination order.
        for unit in filter(position.engaged, position.standing):
            status, side = position.status[unit], position.units[unit].side
            if status.alert:
                play.position = play.position.with_status(unit, alert=False)
            if play.position.status[unit].waiting:
                for member in position.units_of(side):
                    play.position = play.position.with_status(member, waiting=False)
                play.tell("order-lapses", unit=unit)
