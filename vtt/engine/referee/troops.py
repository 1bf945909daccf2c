"""A referee's changes to the troops themselves: their profiles, and whether they take part in the game."""

from dataclasses import dataclass, replace
from typing import Any

from vtt.engine.events import Refusal
from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.engine.referee.interventions import (
    Intervention,
    living_figure,
    places_to_bring_on,
    put_down,
    room_for,
    without_hidden,
)
from vtt.engine.referee.powers import Referee, tell_about_team
from vtt.engine.special.bearers import members, unit_of
from vtt.engine.steps import P, Play
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point


@dataclass(frozen=True)
class ChangeProfile(Intervention):
    """Adds to a characteristic of a figure, and with `comrades` to that of each figure in its team.

    The profile keeps its id, and so its special rules and its picture.
    """

    figure: str
    characteristic: str
    by: int
    comrades: bool = False

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        before: Position = play.position
        team, referee = living_figure(before, self.figure).team, game.ruleset.referee
        others = [name for name in members(before, team) if name != self.figure] if self.comrades else []
        changed = {}
        for name in (self.figure, *others):
            dial = next(
                (d for d in referee.characteristics(before, name) if d.name == self.characteristic), None
            )
            if (
                dial
                and dial.owner not in changed
                and self.by
                and dial.least <= dial.value + self.by <= dial.most
            ):
                play.position = referee.characterised(play.position, dial, dial.value + self.by)
                changed[dial.owner] = dial
            elif name == self.figure:
                raise Refusal(None, "no-such-value")
        first = next(iter(changed.values()))
        values = {"was": first.value, "value": first.value + self.by, "owners": list(changed)}
        tell_about_team(
            play, "referee-profile", team, unit=team, figure=self.figure, characteristic=first.name, **values
        )


@dataclass(frozen=True)
class TakeOff(Intervention):
    """Takes teams off the table, with any passengers. They are out of the game, but are not destroyed."""

    teams: tuple[str, ...]

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        referee = game.ruleset.referee
        for team in self.teams or ("",):
            position: Position = play.position
            if team not in position.standing:
                raise Refusal(None, "not-in-play", name=team)
            gone = [
                name for own in (team, *referee.aboard(position, team)) for name in members(position, own)
            ]
            poses = {name: pose for name, pose in position.poses.items() if name not in gone}
            play.update(poses=poses, withdrawn=(*position.withdrawn, *gone))
            tell_about_team(play, "referee-taken-off", team, unit=team)


def teams_taken_off(position: P, referee: Referee[P]) -> list[str]:
    """The teams that can be put back. Passengers come with their transport."""
    teams = list(dict.fromkeys(position.figures[name].team for name in position.withdrawn))
    aboard = {passenger for team in teams for passenger in referee.aboard(position, team)}
    return [team for team in teams if team not in aboard]


def _rejoined(position: P, referee: Referee[P], team: str) -> P:
    """The position with a team that was taken off in the game again, and still to be put down.

    T15: one that had left by its exit gives back what that scored.
    """
    back, side = (team, *referee.aboard(position, team)), position.setup.side[position.owners[team]]
    withdrawn, exited = (
        tuple(name for name in names if position.figures[name].team not in back)
        for names in (position.withdrawn, position.exited)
    )
    scored = {unit_of(position, own) for own in back if position.has_exited(own)} - position.survivors.keys()
    points = position.score[side.id] - len(scored) * (side.exit.points if side.exit else 0)
    return replace(position, withdrawn=withdrawn, exited=exited, score={**position.score, side.id: points})


def places_to_put_back(position: P, referee: Referee[P], team: str, site: Point) -> dict[str, Footprint]:
    """Places about `site` for a team that was taken off, whatever is hidden there. There may be none."""
    seen = without_hidden(_rejoined(position, referee, team))
    # Its unit's hidden teams are off that table too, and must not be taken for figures to put down.
    seen = replace(seen, withdrawn=(*seen.withdrawn, *(position.poses.keys() - seen.poses.keys())))
    return places_to_bring_on(seen, unit_of(position, team), site)


@dataclass(frozen=True)
class PutBack(Intervention):
    """Puts down about `site` a team that was taken off, with the wounds and the tokens that it had."""

    team: str
    site: Point

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        before, referee = play.position, game.ruleset.referee
        if self.team not in teams_taken_off(before, referee):
            raise Refusal(None, "not-in-play", name=self.team)
        play.position = _rejoined(before, referee, self.team)
        if not (places := places_to_put_back(before, referee, self.team, self.site)):
            raise Refusal(None, "no-room-there", self.site, unit=self.team)
        if (room := room_for(play, places)) is None:
            play.position = before
        else:
            referee.put_back(play, self.team)
            put_down(play, room)
