"""A13, T8: units on alert, the prompt that they get, and their fire."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

from vtt.engine.actions import ActionRule
from vtt.engine.events import Refusal
from vtt.engine.fire.aiming import Gun
from vtt.engine.fire.exposure import Exposure
from vtt.engine.movement.paths import Tracks, at_share, poses_of
from vtt.engine.orders import Action, Order, React
from vtt.engine.special.lookup import require_allowed
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.games.alternating.rules.damage.attacks import fire
from vtt.games.alternating.rules.movement.paths import arrived, movers, walk
from vtt.games.alternating.rules.orders import ReactAt
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.declaring import judge_reaction_fire
from vtt.games.alternating.rules.shooting.sighting import off_limits
from vtt.games.alternating.rules.shooting.volley import (
    Shot,
    best_shots,
    forbidden_fire,
    possible_shots,
    ranged_weapons,
)
from vtt.games.alternating.rules.turn.chains import (
    all_who_can,
    caught_in_melee,
    current_activation,
    require_not_given_up,
    require_present,
    take_step,
)
from vtt.geometry.tracks import Track


@dataclass(frozen=True)
class Alert(Action):
    """The order to stay still, ready to fire in the enemy's go."""

    do = "alert"


def require_free_to_watch(position: Battle, unit: str) -> None:
    require_present(position, unit)
    deeds = position.deeds(unit)
    if current_activation(position).in_melee:
        raise Refusal("A9", "in-melee", unit=unit)
    if deeds.links or deeds.disembarked:
        position.forbid(Refusal("A13", "alert-only"))
    require_not_given_up(position, unit, "alert")
    require_allowed(position, unit, "alert")


@dataclass(frozen=True)
class GoingOnAlert(Step[Battle]):
    """Puts a unit on alert."""

    tag = "GoingOnAlert"
    unit: str

    def run(self, play: Play[Battle]) -> None:
        take_step(play, self.unit, "alert")
        play.position = play.position.with_status(self.unit, alert=True)
        play.tell("alert", unit=self.unit)


class Opportunity(NamedTuple):
    """An opportunity for `watcher` to fire at `target`, at the share `moment` of its move."""

    watcher: str
    target: str
    moment: float


def shots_on_alert(position: Battle, watcher: str, target: str, chosen: Sequence[Shot] = ()) -> list[Shot]:
    """The watcher's `chosen` shots at the target, or else its best; none unless it may fire on alert."""
    if not (watcher in position.standing and target in position.standing and position.status[watcher].alert):
        return []
    shots = possible_shots(position, watcher, target, "alert")
    if not shots or off_limits(position, watcher, target):
        return []
    return [shot for shot in chosen if shot in shots] if chosen else best_shots(position, shots, "alert")


def exposure(position: Battle, watcher: str, target: str, tracks: Tracks) -> Exposure | None:
    """The target's exposure to the watcher along its tracks; None if no weapon could reach it."""
    reach: dict[tuple[str, float | None], float] = {}
    for figure, _, mode in ranged_weapons(position, watcher, "alert"):
        reach[figure, mode.arc] = max(mode.range, reach.get((figure, mode.arc), 0))
    own = {name: tracks[name] for name in position.standing[target]}
    way = max(track.length + 2 * position.footprints[name].base.radius for name, track in own.items())
    if not reach or not position.within(watcher, target, max(reach.values()) + way):
        return None
    guns = [Gun(position.vantage(figure), length, arc) for (figure, arc), length in reach.items()]
    return Exposure(position, guns, own, (0, 1))


def _chance(
    position: Battle, watcher: str, target: str, tracks: Tracks, at: Callable[[float], Battle]
) -> Opportunity | None:
    """The watcher's opportunity to fire at the target, if any.

    `at` gives the position at a share of the move.
    """

    @cache
    def figures(share: float) -> int:
        return len({shot.figure for shot in shots_on_alert(at(share), watcher, target)})

    shares: list[float | None] = [] if tracks else [0.0]
    if tracks and (found := exposure(position, watcher, target, tracks)):
        # T1: centre sight tests only between its cuts, so it misses an end at the very limit of range.
        ends = (0.0, 1.0) if position.rules.sight == "centre" else ()
        shares = [found.moment(lambda share: figures(share) > 0), *ends]
    moments = [share for share in shares if share is not None and figures(share)]
    return Opportunity(watcher, target, max(moments, key=figures)) if moments else None


def chances(position: Battle, targets: Sequence[str], tracks: Tracks) -> tuple[Opportunity, ...]:
    """Every opportunity to fire at the targets, in path order.

    With no tracks, they are judged where they stand.
    """
    at = cache(partial(arrived, position, tracks))
    found = (
        _chance(position, watcher, target, tracks, at)
        for target in targets
        if target in position.standing
        for watcher in position.foes_of(target)
        if position.status[watcher].alert
    )
    return tuple(sorted(filter(None, found), key=lambda chance: chance.moment))


def move_under_fire(play: Play[Battle], tracks: Tracks) -> None:
    """Plays a move that is declared, past whoever may fire at it."""
    targets = tuple(dict.fromkeys(play.position.figures[name].unit for name in movers(tracks)))
    play.update(booked=poses_of(at_share(play.position, tracks, 1)))
    play.then(ReactionCheck(targets, "move", tracks))
    happen(play, "move", *map(Situation, targets))


@dataclass(frozen=True)
class ReactionCheck(Step[Battle]):
    """Looks for watchers that may react to an `action`: move, shoot, arrive or disembark."""

    tag = "Provocation"
    targets: tuple[str, ...]
    action: str
    tracks: Mapping[str, Track] | None = None

    def run(self, play: Play[Battle]) -> None:
        tracks = self.tracks or {}
        found = chances(play.position, self.targets, tracks)
        play.then(Reaction(self.action, found, tracks) if found else MoveUnderFire((), tracks))


@dataclass(frozen=True)
class Reaction(Question[Battle]):
    """Asks which units on alert fire."""

    tag = "Reaction"
    action: str
    chances: tuple[Opportunity, ...]
    tracks: Mapping[str, Track]

    def decision(self, position: Battle) -> Decision:
        watchers = tuple(dict.fromkeys(chance.watcher for chance in self.chances))
        return Decision(position.units[watchers[0]].side, "reaction", watchers)

    def default(self, view: Battle) -> Frames[Battle]:
        return (MoveUnderFire((), self.tracks),)

    def best(self, view: Battle, watcher: str) -> Opportunity:
        """The watcher's opportunity at the unit that the most of its figures can fire at."""

        def figures(chance: Opportunity) -> int:
            then = arrived(view, self.tracks, chance.moment)
            return len({shot.figure for shot in shots_on_alert(then, watcher, chance.target)})

        return max((chance for chance in self.chances if chance.watcher == watcher), key=figures)

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if not isinstance(order, React):
            raise self.out_of_place(view, order)
        wishes = (order.targets if isinstance(order, ReactAt) else None) or {}
        taken = []
        for watcher in dict.fromkeys(order.units):
            own = {chance.target: chance for chance in self.chances if chance.watcher == watcher}
            if (
                not own
                and watcher in view.standing
                and (refusal := forbidden_fire(view, watcher, "", "alert"))
            ):
                raise refusal
            if not own:
                raise Refusal("A13", "not-a-watcher", name=watcher)
            if watcher in wishes and wishes[watcher] not in own:
                raise Refusal("A13", "not-a-foe", name=wishes[watcher], choices=list(own))
            taken.append(own[wishes[watcher]] if watcher in wishes else self.best(view, watcher))
        declared, chosen = (order.fire if isinstance(order, ReactAt) else None) or {}, {}
        if strangers := declared.keys() - set(order.units):
            raise Refusal("A13", "not-a-watcher", name=min(strangers))
        for watcher, target, moment in (chance for chance in taken if chance.watcher in declared):
            then = arrived(view, self.tracks, moment)
            possible = possible_shots(then, watcher, target, "alert")
            chosen[watcher] = judge_reaction_fire(then, declared[watcher], possible)
        chances = tuple(chance for chance in self.chances if chance in taken)
        return (MoveUnderFire(chances, self.tracks, chosen=chosen),)


@dataclass(frozen=True)
class MoveUnderFire(Step[Battle]):
    """Plays a move, with the fire of each of the `chances` in turn.

    The movers stand at `share` of their `tracks`.
    """

    tag = "Gauntlet"
    chances: tuple[Opportunity, ...]
    tracks: Mapping[str, Track]
    share: float = 0.0
    # The shots of the watchers whose weapons were declared.
    chosen: Mapping[str, tuple[Shot, ...]] = field(default_factory=dict)

    def run(self, play: Play[Battle]) -> None:
        if not self.chances:
            walk(play, self.tracks, self.share)
            play.update(booked={})
            caught_in_melee(play)
            return
        (watcher, target, moment), rest = self.chances[0], replace(self, chances=self.chances[1:])
        then = arrived(play.position, self.tracks, moment)
        shots = shots_on_alert(then, watcher, target, self.chosen.get(watcher, ()))
        if not shots:
            play.tell("no-shot", unit=watcher)
            play.then(rest)
            return
        play.then(replace(rest, share=moment))
        walk(play, self.tracks, self.share, moment)
        play.position = play.position.with_status(watcher, alert=False)
        fire(play, shots, "alert")


class AlertRule(ActionRule[Battle]):
    """The action of going on alert. An order that names no unit is for all who can."""

    rule = "A13"
    order = Alert
    frames = (
        GoingOnAlert,
        ReactionCheck,
        Reaction,
        MoveUnderFire,
    )

    def judge(self, view: Battle, actor: str, order: Alert) -> Frames[Battle]:
        return self.judge_for_any(view, [actor], order)

    def judge_for_any(self, view: Battle, actors: list[str], order: Alert) -> Frames[Battle]:
        return [GoingOnAlert(unit) for unit in all_who_can(view, actors, require_free_to_watch)]
