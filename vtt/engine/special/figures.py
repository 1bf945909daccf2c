"""T14: the deeds that remove figures and bring them back, as far as all games do them alike."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from vtt.engine.deployment.automatic import places_around
from vtt.engine.movement.paths import poses_of
from vtt.engine.position import Position
from vtt.engine.special.bearers import index_of, members, unit_of
from vtt.engine.special.conditions import secret_of
from vtt.engine.special.records import Deed, by_rule
from vtt.engine.steps import Play
from vtt.geometry.bases import Footprint


def bearers_first(position: Position, deed: Deed) -> list[str]:
    """The figures that a deed may slay, last first: those with its weapon or its rule, or else all."""
    figures = [
        name for name in members(position, deed.team)[::-1] if name in deed.figures or not deed.figures
    ]
    if deed.team != deed.source or deed.figures:
        return figures
    profiles = [
        name.rpartition("/")[2] for name in index_of(position).by_id[deed.rule].given_to.get("profiles", ())
    ]
    own = [
        name
        for name in figures
        if deed.weapon in position.figures[name].profile.weapon_ids
        or position.figures[name].profile.id in profiles
    ]
    fallen = (position.figures[name] for name in position.lost)
    # A second mishap with a weapon finds its bearer dead already.
    if any(figure.team == deed.team and deed.weapon in figure.profile.weapon_ids for figure in fallen):
        return own
    return own or figures


def revive(
    play: Play[Any], deed: Deed, count: int, fits: Callable[[Mapping[str, Footprint]], bool]
) -> list[str]:
    """Brings back up to `count` of a team's lost figures, the latest first, where a place `fits`."""
    team, back = deed.team, []
    lost = [name for name in play.position.lost[::-1] if play.position.figures[name].team == team]
    for name in lost[:count] if team in play.position.standing else ():
        position = replace(play.position, lost=tuple(other for other in play.position.lost if other != name))
        facing = next(iter(position.standing[team].values())).pose.facing
        site, table = position.centre(team), position.setup.table.shape
        places = places_around(position, unit_of(position, team), site, facing, zone=table)
        if places and fits(places):
            play.position = position.placed(poses_of(places))
            back.append(name)
    if back:
        places_now = {name: list(play.position.poses[name]) for name in back}
        values = {"figures": back, "at": places_now, **by_rule(deed.rule)}
        play.tell("revived", secret_of(play.position, team), None, unit=team, **values)
    return back
