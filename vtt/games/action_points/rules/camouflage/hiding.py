"""B14: gaining and losing camouflage."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from vtt.engine.events import Event, Refusal
from vtt.engine.fire.cover import shelters
from vtt.engine.movement.paths import poses_of
from vtt.engine.offers import Offer
from vtt.engine.orders import Action
from vtt.engine.special.lookup import allows
from vtt.engine.special.occasions import happen, moved_through
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.games.action_points.rules.d10 import experience_test, take_test
from vtt.games.action_points.rules.position import MARKER_PREFIX, Skirmish
from vtt.games.action_points.rules.requirements import TeamAction, pay, require_able
from vtt.geometry.bases import Footprint, distance
from vtt.geometry.sight.lines import Eye
from vtt.geometry.sweeps import Solid


@dataclass(frozen=True)
class Camouflage(Action):
    """The order to test experience, and become a marker on a pass."""

    do = "camouflage"


def uncovered(position: Skirmish, team: str) -> list[Eye]:
    """The team's figures that have no cover to hide in."""
    if allows(position, team, "hide-anywhere"):
        return []
    reach = position.rules.camouflage_line_reach
    return [eye for eye in position.eyes(team) if not shelters(position.setup, eye.footprint, reach)]


def real_enemies(position: Skirmish, team: str) -> dict[str, Footprint]:
    """The bases of the team's enemies, less the dummies."""
    enemies = position.enemies_of(position.teams[team].side)
    return {
        name: base for name, base in enemies.items() if not position.units[position.figures[name].unit].dummy
    }


def enemy_too_near(view: Skirmish, team: str) -> Refusal | None:
    """The refusal to camouflage a team that is too near an enemy; None if it is not."""
    rules, enemies = view.rules, real_enemies(view, team).values()
    if view.near(team, enemies, rules.camouflage_clearance):
        gap = min(distance(a, b) for a in view.standing[team].values() for b in enemies)
        return Refusal("B14", "enemy-too-near", distance=gap, limit=rules.camouflage_clearance)
    return None


@dataclass(frozen=True)
class Hiding(Step[Skirmish]):
    """Pays for camouflage, and takes its test."""

    tag = "Hiding"
    team: str

    def run(self, play: Play[Skirmish]) -> None:
        pay(play, self.team, play.position.rules_of(self.team).camouflage_cost)
        if take_test(
            play, self.team, "experience", "hide", experience_test(play.position, self.team, {}, 1, "hide")
        ):
            play.position = concealed(play.position, self.team)
            play.tell("camouflaged", unit=self.team, marker=play.position.teams[self.team].marker)


def concealed(position: Skirmish, team: str) -> Skirmish:
    """The position with the team under a new marker, whose number therefore gives nothing away."""
    number = position.markers_placed + 1
    return replace(position.with_team(team, marker=f"{MARKER_PREFIX}{number}"), markers_placed=number)


def reveal(play: Play[Skirmish], team: str, cause: str) -> None:
    """Lifts the team's marker, if it has one. A dummy is removed."""
    position = play.position
    marker, dummy = position.teams[team].marker, position.unit_of(team).dummy
    if marker is None:
        return
    play.position = position.with_team(team, marker=None)
    play.tell("revealed", marker=marker, unit=team, cause=cause, dummy=dummy, at=list(position.centre(team)))
    if dummy:
        poses = {name: pose for name, pose in position.poses.items() if name not in position.standing[team]}
        play.update(poses=poses, lost=(*position.lost, *position.standing[team]))
    else:
        happen(play, "revealed", Situation(team))


def reveal_those_near_enemies(play: Play[Skirmish]) -> None:
    position = play.position
    for marker in position.markers:
        team = position.under[marker]
        if position.near(team, real_enemies(position, team).values(), position.rules.camouflage_clearance):
            reveal(play, team, "near")


def seen_in_the_open(position: Skirmish, team: str) -> bool:
    """Whether a real enemy sees one of the team's figures out of cover."""
    lookers = [position.eye(enemy) for enemy in real_enemies(position, team)]
    return bool(position.sight_blockers.sees(lookers, uncovered(position, team)).any())


def reveal_if_in_the_open(play: Play[Skirmish], team: str) -> None:
    if (
        team in play.position.standing
        and play.position.hidden(team)
        and seen_in_the_open(play.position, team)
    ):
        reveal(play, team, "open")


def detection_zones(position: Skirmish, team: str, *, hidden: bool = True) -> list[Solid]:
    """The ground near hidden enemies, or near the others. Two dummies never notice each other."""
    dummy = position.unit_of(team).dummy
    enemies = real_enemies(position, team) if dummy else position.enemies_of(position.teams[team].side)
    return [
        Solid(name, enemy.core(), enemy.base.rounding + position.rules.camouflage_clearance)
        for name, enemy in enemies.items()
        if position.hidden(position.figures[name].team) == hidden
    ]


def tell_move(play: Play[Skirmish], before: Skirmish, team: str, paths: dict[str, list[list[float]]]) -> None:
    """Tells of a move. Of a camouflaged team, the opponent sees only the marker slide."""
    slide = [list(before.centre(team)), list(play.position.centre(team))]
    public = Event(
        "marker-moved", {"marker": before.teams[team].marker, "side": before.teams[team].side, "path": slide}
    )
    play.tell("moved", before.secret(team), public, unit=team, paths=paths)
    moved_through(play, before, team, {name: [(x, y) for x, y, *_ in path] for name, path in paths.items()})


def put_down(play: Play[Skirmish], team: str, places: Mapping[str, Footprint]) -> None:
    """Moves the figures straight to `places`, and tells of it."""
    before = play.position
    play.position = before.placed(poses_of(places))
    paths = {name: [list(before.poses[name].at), list(place.at)] for name, place in places.items()}
    tell_move(play, before, team, paths)


class CamouflageRule(TeamAction):
    """The action of hiding under a marker, for a team in cover that has not fired."""

    rule = "B14"
    order = Camouflage
    frames = (Hiding,)
    offer_names = ("hide",)

    def judge(self, view: Skirmish, actor: str, order: Camouflage) -> Frames[Skirmish]:
        require_able(view, actor, view.rules_of(actor).camouflage_cost)
        if view.hidden(actor):
            raise Refusal("B14", "already-hidden", unit=actor)
        if view.passengers(view.teams[actor].unit):
            raise Refusal("B19", "loaded-so-seen", unit=actor)
        if view.teams[actor].fired and not allows(view, actor, "hide-after-firing"):
            view.forbid(Refusal("B14", "fired-so-seen", unit=actor))
        for eye in uncovered(view, actor):
            view.forbid(Refusal("B14", "not-in-cover", eye.footprint.at, figure=eye.id))
        if refusal := enemy_too_near(view, actor):
            raise refusal
        return (Hiding(actor),)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        return [self.offer(view, actor, {actor: Camouflage(unit=actor)}, name="hide")]
