"""A referee's interventions. Each is judged like an order, is logged, and leaves a game that can go on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from vtt.engine.deployment.automatic import places_around
from vtt.engine.deployment.places import moved_off_hidden, unplaced
from vtt.engine.events import Event, Refusal
from vtt.engine.game import Game, require_side
from vtt.engine.missions.victory import award
from vtt.engine.movement.paths import pose_at, poses_of, require_clear_of_bases, require_room
from vtt.engine.offers import refusal_of
from vtt.engine.orders import Place, Places
from vtt.engine.position import MOST_FIGURES, Figure, Position
from vtt.engine.referee.powers import tell_about_team
from vtt.engine.special.bearers import living_teams
from vtt.engine.steps import P, Play
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point

MOST_POINTS = 9999


def table_refusal(game: Game[P]) -> Refusal | None:
    """Why figures cannot be touched now. At a prompt, the stack holds moves and wounds that count on them."""
    if game.question is None:
        return Refusal("T10", "game-over")
    return None if game.question.at_rest else Refusal(None, "order-under-way")


@dataclass(frozen=True)
class Intervention(ABC):
    """A referee's change. Called with a game, it gives the next one and its events, or raises `Refusal`."""

    touches_table: ClassVar[bool] = True

    @abstractmethod
    def run(self, play: Play[Any], game: Game[Any]) -> None:
        """Makes the change on `play`. `game` is the state before it. Raises `Refusal`."""

    def check(self, game: Game[P]) -> Refusal | None:
        """The refusal that calling it would raise."""
        return refusal_of(lambda: self._played(game))

    def __call__(self, game: Game[P], scenes: list[P]) -> tuple[Game[P], list[Event]]:
        play = self._played(game)
        if self.touches_table:
            game.ruleset.referee.settle(play)
        scenes += play.scenes
        after, events = Game(game.ruleset, play.position, tuple(play.stack), play.dice).resumed(scenes)
        # A waiver belongs to the decision, however that was put back on the stack.
        waived = play.position.waived if after.stack == game.stack else ()
        return after.waiving(waived), play.events + events

    def _played(self, game: Game[P]) -> Play[P]:
        if (refusal := table_refusal(game)) and (self.touches_table or game.question is None):
            raise refusal
        play = Play(game.position, game.stack, game.dice, game.ruleset.deeds)
        self.run(play, game)
        return play


def living_figure(position: Position, name: str) -> Figure:
    """The figure of that name. Raises `Refusal` if it is lost, or was taken off."""
    if name not in position.figures or name in position.lost or name in position.withdrawn:
        raise Refusal(None, "not-in-play", name=name)
    return position.figures[name]


def require_team(position: Position, team: str) -> None:
    """Raises `Refusal` unless the team has a figure in the game."""
    if team not in living_teams(position):
        raise Refusal(None, "not-in-play", name=team)


def without_hidden(position: Position) -> Position:
    """The position with the hidden teams off the table."""
    seen = {n: pose for n, pose in position.poses.items() if not position.hidden(position.figures[n].team)}
    return replace(position, poses=seen)


def room_for(play: Play[Any], places: dict[str, Footprint]) -> dict[str, Footprint] | None:
    """The `places`, moved off any hidden figures, which a refusal would give away.

    None if those leave no room, and then the attempt is logged. Raises `Refusal`.
    """
    position: Position = play.position
    require_room(without_hidden(position), places)
    if refusal_of(lambda: require_clear_of_bases(position, places)) is None:
        return places
    eased = moved_off_hidden(position, places, friends=True)
    if len(eased) == len(places):
        return eased
    play.tell("referee-no-room")
    return None


@dataclass(frozen=True)
class MoveFigures(Intervention):
    """Puts figures wherever they fit. It is no move: it costs nothing, and draws no fire."""

    at: Places

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        position: Position = play.position
        places = {}
        for name, place in self.at.items():
            if name not in position.poses:
                raise Refusal(None, "not-in-play", name=name)
            base, pose = position.footprints[name]
            places[name] = Footprint(base, pose_at(place, pose.facing))
        if not places:
            raise Refusal(None, "nobody-moves")
        if (room := room_for(play, places)) is not None:
            put_down(play, room)


def put_down(play: Play[Any], places: Mapping[str, Footprint]) -> None:
    """Puts the figures there, and logs it team by team."""
    before, play.position = play.position, play.position.placed(poses_of(places))
    position = play.position
    for team in dict.fromkeys(position.figures[name].team for name in places):
        own = [name for name in places if position.figures[name].team == team]
        kind = "referee-moved" if team in before.standing else "referee-brought-on"
        tell_about_team(play, kind, team, unit=team, figures=own)


def places_to_bring_on(position: Position, unit: str, site: Point) -> dict[str, Footprint]:
    """Places about `site` for the unit's figures that are off the table; none if there is no room."""
    facing = position.setup.side[position.units[unit].side].forward
    return places_around(position, unit, site, facing, zone=position.setup.table.shape) or {}


@dataclass(frozen=True)
class BringOn(Intervention):
    """Puts down about `site` a unit in reserve, in a transport or still to deploy. It is no arrival."""

    unit: str
    site: Point

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        position: Position = play.position
        if self.unit not in position.survivors or not unplaced(position, self.unit):
            raise Refusal(None, "not-in-play", name=self.unit)
        places = places_to_bring_on(without_hidden(position), self.unit, self.site)
        if not places:
            raise Refusal(None, "no-room-there", self.site, unit=self.unit)
        if (room := room_for(play, places)) is not None:
            game.ruleset.referee.bring_on(play, self.unit)
            put_down(play, room)


@dataclass(frozen=True)
class RemoveFigure(Intervention):
    """Removes a figure, as a casualty like any other."""

    figure: str

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        team = living_figure(play.position, self.figure).team
        tell_about_team(play, "referee-removed", team, unit=team, figure=self.figure)
        game.ruleset.referee.remove(play, self.figure)


def needs_a_place(position: Position, figure: str) -> bool:
    """Whether a figure that is added must be placed. If its unit waits off the table, it waits too."""
    comrades = position.survivors.get(position.figures[figure].unit, [])
    return not comrades or any(name in position.poses for name in comrades)


def restorable(position: Position) -> list[str]:
    """The lost figures that can be brought back, the latest first."""
    away = {position.figures[name].unit for name in position.withdrawn}
    lost = (position.figures[name] for name in position.lost[::-1])
    return [figure.id for figure in lost if not (position.units[figure.unit].dummy or figure.unit in away)]


@dataclass(frozen=True)
class AddFigure(Intervention):
    """Brings back a lost `figure`, or adds a copy of a living one."""

    figure: str
    at: Place | None = None

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        before: Position = play.position
        back = self.figure in restorable(before)
        model = before.figures[self.figure] if back else living_figure(before, self.figure)
        name = model.id if back else _new_id(before.figures, model.unit)
        unit = before.units[model.unit]
        if back:
            game.ruleset.referee.restore(play, name)
            play.update(lost=tuple(other for other in before.lost if other != name))
        elif len(before.figures) >= MOST_FIGURES:
            raise Refusal(None, "game-full", most=MOST_FIGURES)
        else:
            play.update(figures={**before.figures, name: replace(model, id=name)})
        if needs_a_place(before, model.id):
            if self.at is None:
                raise Refusal(None, "needs-a-place")
            pose = pose_at(self.at, before.setup.side[unit.side].forward)
            if (room := room_for(play, {name: Footprint(model.profile.base, pose)})) is None:
                play.position = before
                return
            play.position = play.position.placed(poses_of(room))
        if unit.id not in before.survivors:
            scorer = before.setup.opponent(unit.side)
            award(play, scorer, -min(unit.kill_points, before.score[scorer]))
        kind = "referee-restored" if back else "referee-added"
        tell_about_team(play, kind, model.team, unit=model.team, figure=name)


def _new_id(figures: Mapping[str, Figure], unit: str) -> str:
    number = sum(figure.unit == unit for figure in figures.values()) + 1
    while f"{unit}.{number}" in figures:
        number += 1
    return f"{unit}.{number}"


@dataclass(frozen=True)
class SetDial(Intervention):
    """Sets one of the ruleset's values for the figure, or for its team."""

    figure: str
    dial: str
    value: int

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        team, referee = living_figure(play.position, self.figure).team, game.ruleset.referee
        dial = next((d for d in referee.dials(play.position, self.figure) if d.name == self.dial), None)
        if dial and dial.locked:
            raise dial.locked
        if dial is None or not dial.least <= self.value <= dial.most or self.value == dial.value:
            raise Refusal(None, "no-such-value")
        tell_about_team(
            play, "referee-set", team, unit=dial.owner, dial=dial.name, was=dial.value, value=self.value
        )
        referee.turn(play, dial, self.value)


@dataclass(frozen=True)
class SetScore(Intervention):
    """Sets a side's points."""

    touches_table = False
    side: str
    points: int

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        require_side(play.position, self.side)
        if not 0 <= self.points <= MOST_POINTS:
            raise Refusal(None, "no-such-value")
        was = play.position.score[self.side]
        award(play, self.side, self.points - was)
        play.tell("referee-score", side=self.side, was=was, value=self.points)
