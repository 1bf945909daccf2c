"""A15: fleeing from a charge, or from a melee."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from vtt.engine.actions import ActionRule
from vtt.engine.events import Refusal
from vtt.engine.movement.clearances import require_clear
from vtt.engine.movement.coherency import coherency_shortfall, links
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.movement.paths import Tracks, figures_of
from vtt.engine.movement.regrouping import require_regrouped
from vtt.engine.orders import Action
from vtt.engine.special.lookup import require_allowed
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.d6 import roll_total
from vtt.games.alternating.rules.melee.fight import Fighting, units_to_fight
from vtt.games.alternating.rules.melee.shortest_paths import shortest_flight
from vtt.games.alternating.rules.movement.group_moves import spend_activation
from vtt.games.alternating.rules.movement.moving import require_mobile
from vtt.games.alternating.rules.movement.paths import planning_clearance, require_clear_paths, start_move
from vtt.games.alternating.rules.movement.proposed_moves import ProposedMove
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import move_under_fire
from vtt.games.alternating.rules.totals import distance_roll, flee_test
from vtt.games.alternating.rules.turn.chains import (
    current_activation,
    record_action,
    require_present,
    take_step,
)
from vtt.geometry.points import Pose, bearing, centre, step
from vtt.geometry.tracks import Track

_HEADINGS = (0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180)
_SHARES = (1, 0.5, 0.2)
_CONVERGING = 4


@dataclass(frozen=True)
class Flee(Action):
    """The order to flee from a melee, or from a charge."""

    do = "flee"


def require_free_to_break_off(position: Battle, unit: str) -> None:
    """Refuses unless the unit may flee from its melee, which takes its whole activation."""
    require_present(position, unit)
    deeds = position.deeds(unit)
    if "flee" in deeds.links:
        raise Refusal("A5", "done-already", unit=unit, action="flee")
    if not position.engaged(unit):
        raise Refusal("A15", "nothing-to-flee", unit=unit)
    if deeds.any or not deeds.owes_melee:
        raise Refusal("A15", "flight-only", unit=unit)
    require_mobile(position, unit)


def require_free_to_evade(position: Battle, unit: str) -> None:
    """Refuses unless the unit may flee from a charge, which uses the activation that it has not yet had."""
    if position.status[unit].waiting:
        raise Refusal("A24", "waiting-cannot-flee", unit=unit)
    if position.status[unit].activated:
        position.forbid(Refusal("A15", "too-late-to-flee", unit=unit))
    if position.units[unit].side in position.passed:
        raise Refusal("A15", "inert", unit=unit)
    require_allowed(position, unit, "flee")
    require_mobile(position, unit)


@dataclass(frozen=True)
class Fleeing(Step[Battle]):
    """Rolls to flee from the `charger`; with none, from the unit's melee."""

    tag = "Fleeing"
    unit: str
    charger: str | None = None

    def run(self, play: Play[Battle]) -> None:
        test = flee_test(play.position, self.unit)
        if self.charger:
            spend_activation(play, self.unit)
            play.position = play.position.with_status(self.unit, apart=())
        else:
            take_step(play, self.unit, "flee")
            play.then(FailedFlights())
        if not test.passes(roll_total(play, "flee", self.unit, test, at_most=test.score)[0]):
            play.tell("stands", unit=self.unit)
        elif self.charger:
            rolled, _ = roll_total(
                play, "flee-distance", self.unit, distance_roll(play.position, "flee-distance", self.unit)
            )
            play.then(Flight(self.unit, self.charger, rolled))
        else:
            play.then(Flight(self.unit))


@dataclass(frozen=True)
class FailedFlights(Step[Battle]):
    """Makes those that failed to flee strike, once no other active unit has still to choose."""

    tag = "Stragglers"

    def run(self, play: Play[Battle]) -> None:
        if all("flee" in play.position.deeds(unit).links for unit in units_to_fight(play.position)):
            play.then(Fighting())


@dataclass(frozen=True)
class Flight(ProposedMove):
    """Asks for the move of a unit that has passed its test to flee."""

    tag = "Flight"
    kind = "flight"
    rule = "A15"
    charger: str | None = None
    rolled: int = 0

    def allowance(self, view: Battle, figure: str) -> float:
        return self.rolled if self.charger else view.move_of(figure)

    def finder(self, view: Battle, budget: float) -> Pathfinder:
        wide = planning_clearance(view)
        return Pathfinder(view, self.unit, budget, wide if self.charger else 0, wide)

    def candidates(self, view: Battle) -> Iterator[Mapping[str, list[Pose]]]:
        budget = min(self.allowance(view, name) for name in view.standing[self.unit])
        pursuers = figures_of(view, self.charger or view.opponents(self.unit))
        away = bearing(centre(base.at for base in pursuers.values()), view.centre(self.unit))
        finder = self.finder(view, budget)
        # Each is placed linked to one before it, whatever their order in the list.
        order = [next(iter(finder.figures)), *(link.figure for link in links(view.rules, finder.figures))]
        figures = {name: finder.figures[name] for name in order}
        for share, turn in product(_SHARES, _HEADINGS):
            heading, length = away + turn, budget * share
            wishes = {name: step(base.at, heading, length) for name, base in figures.items()}
            yield {name: [figures[name].pose.moved_to(wish)] for name, wish in wishes.items()}
            if coherency_shortfall(view.rules, figures):
                # T3: a unit that losses have split must close up as it runs.
                hub = step(view.centre(self.unit), heading, _CONVERGING * length)
                yield {
                    name: [base.pose.moved_to(step(base.at, bearing(base.at, hub), length))]
                    for name, base in figures.items()
                }
            if share == 1 and not turn:
                yield finder.gather(wishes, budget) or {}
        yield shortest_flight(view, self.unit, budget, self.charger)

    def require(self, before: Battle, after: Battle, tracks: Tracks) -> None:
        rules = before.rules
        require_clear(before, after.standing[self.unit], rules.engagement, "A15")
        if self.charger:
            require_clear_paths(before, tracks)
            if after.gap(self.unit, self.charger) <= before.gap(self.unit, self.charger) + rules.tolerance:
                before.forbid(
                    Refusal("A15", "no-farther", after.centre(self.unit), unit=self.unit, other=self.charger)
                )
        require_regrouped(before, self.unit, after.standing[self.unit], 0)

    def outcome(self, tracks: Tracks) -> Frames[Battle]:
        return (Escape(self.unit, tracks),)


@dataclass(frozen=True)
class Escape(Step[Battle]):
    """Makes the move of a flight. Staying put is a failure."""

    tag = "Escape"
    unit: str
    tracks: Mapping[str, Track]

    def run(self, play: Play[Battle]) -> None:
        if not self.tracks:
            play.tell("stands", unit=self.unit)
            return
        if self.unit in current_activation(play.position).deeds:
            record_action(play, self.unit, owes_melee=False)
        start_move(play, self.tracks, "flight")
        move_under_fire(play, self.tracks)


class FleeRule(ActionRule[Battle]):
    """The action of breaking off from a melee. Flight from a charge is an answer to that charge."""

    rule = "A15"
    order = Flee
    frames = (
        Fleeing,
        Flight,
        Escape,
        FailedFlights,
    )

    def judge(self, view: Battle, actor: str, order: Flee) -> Frames[Battle]:
        require_free_to_break_off(view, actor)
        return (Fleeing(actor),)
