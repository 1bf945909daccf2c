"""T14: whether a rule's conditions hold, and which teams are near enough for it."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import shapely

from vtt.engine.figure_index import IdentityCache
from vtt.engine.fire.cover import sheltered
from vtt.engine.position import Position
from vtt.engine.special.bearers import members, unit_of
from vtt.engine.special.records import ATTACKED_THIS_TURN_BY, Condition, Effect, Situation, in_span
from vtt.engine.terrain import Piece
from vtt.geometry.bases import Footprint
from vtt.geometry.points import bearing
from vtt.geometry.sight.lines import Eye

_MEASURED = IdentityCache[dict[tuple[Any, ...], Any]]()
# In degrees to either side of a figure's facing.
FRONT_ENDS, SIDE_ENDS = 45, 135
_MARKED = ("moved", "sprinted", "fired", "charged", "was_charged", "was_attacked")


def applies(position: Position, effect: Effect, situation: Situation, bearer: str = "") -> bool:
    """Whether the `if` of an effect or an action holds, and its `unless` does not.

    `bearer` is the team whose aura it is. A `die` counts as passed: it is rolled when the deeds are done.
    """
    bearer = bearer or situation.team
    if "if" in effect and not holds(position, effect["if"], situation, bearer):
        return False
    return not ("unless" in effect and holds(position, effect["unless"], situation, bearer))


def holds(position: Position, condition: Condition, situation: Situation, bearer: str) -> bool:
    """Whether every key of the condition holds."""
    for key, wanted in condition.items():  # noqa: SIM110 (a generator would take as long as the judging)
        if not _holds(position, key, wanted, situation, bearer):
            return False
    return True


def _holds(position: Position, key: str, wanted: Any, situation: Situation, bearer: str) -> bool:
    team = situation.team
    match key:
        case "any":
            return any(holds(position, each, situation, bearer) for each in wanted)
        case "all":
            return all(holds(position, each, situation, bearer) for each in wanted)
        case "not":
            return not holds(position, wanted, situation, bearer)
        case "target":
            return bool(situation.other) and holds(position, wanted, situation.flipped(), bearer)
        case "bearer":
            own = situation._replace(entered=()) if situation.entered else situation
            return holds(position, wanted, own if bearer == team else Situation(bearer), bearer)
        case "die":
            return True
        case "attack":
            return situation.reaction if wanted == "reaction" else situation.attack == wanted
        case "weapon":
            return matches_weapon(wanted, situation.weapon, situation.weapon_name)
        case "within" | "beyond":
            length = _distance(position, situation)
            near = length is not None and length <= wanted + position.setup.rules.tolerance
            return length is not None and near == (key == "within")
        case "keyword":
            return has_keyword(position, team, wanted, situation.figure)
        case "terrain" if situation.entered:
            return wanted in situation.entered
        case "terrain":
            return any(wanted in (piece.kind, piece.id) for piece in pieces_under(position, team))
        case "near":
            others = (other for other in position.standing if other != team)
            return any(is_in_group(position, team, other, wanted) for other in others)
        case "token":
            return token_count(position, team, wanted) > 0
        case "tokens":
            return in_span(token_count(position, team, wanted["name"]), wanted)
        case "counter":
            return in_span(position.counters.get(side_of(position, team), {}).get(wanted["name"], 0), wanted)
    found = _fact(position, key, situation)
    return found == wanted if isinstance(found, bool | str) else in_span(found, wanted)


def _fact(position: Position, key: str, situation: Situation) -> bool | str | float:
    """The value that a plain condition is compared with."""
    team = situation.team
    if key in _MARKED:
        supposed = getattr(situation, key, None) if team == situation.attacker else None
        return position.has_done(team, key) if supposed is None else bool(supposed)
    match key:
        case "half_range" | "weapon_type" | "test":
            found: bool | str = getattr(situation, key)
            return found
        case "stance" | "power":
            return situation.test
        case "side":
            return side_of(position, team)
        case "turn":
            return position.turn
        case "figures":
            return len(members(position, team))
        case "lost" | "half_strength":
            lost = sum(position.figures[name].team == team for name in position.lost)
            return lost if key == "lost" else lost >= len(members(position, team))
        case "cover":
            attacked = situation.attacker not in ("", team) and situation.cover is not None
            return bool(situation.cover) if attacked else _in_cover(position, team)
        case "higher":
            return bool(situation.other) and _altitude(position, team) > _altitude(position, situation.other)
        case "facing":
            return _quarter(position, team, situation.other)
        case "attacked_by_another":
            marks = {mark.what for mark in position.marks.get(team, ())} - {
                ATTACKED_THIS_TURN_BY + situation.other
            }
            return any(what.startswith(ATTACKED_THIS_TURN_BY) for what in marks)
        case "at_objective":
            spots = [Footprint.point(objective.at) for objective in position.setup.objectives]
            return team in position.standing and position.near(
                team, spots, position.setup.rules.objective_reach
            )
        case "in_enemy_zone":
            zone = position.setup.side[position.setup.opponent(side_of(position, team))].ground
            return any(shapely.intersects_xy(zone, *base.at) for base in _bases(position, team))
    return position.fact(key, situation)


def matches_weapon(wanted: str, weapon: str, name: str) -> bool:
    """Whether those words are in the weapon's id or in its name, so that "bolt" is any bolt weapon."""
    return _words(wanted) in f"{_words(weapon)}{_words(name)}"


def _words(text: str) -> str:
    """The words of a name in lower case, each between spaces."""
    return " ".join(["", *re.findall(r"[^_\W]+", text.casefold()), ""])


def side_of(position: Position, team: str) -> str:
    return position.units[unit_of(position, team)].side


def secret_of(position: Position, team: str) -> str | None:
    """The side that alone may know of the team, if it is hidden or waits to deploy in secret."""
    side = side_of(position, team)
    waiting = (
        team not in position.standing
        and position.setup.side[side].deploys_in_secret
        and members(position, team)
    )
    return side if position.hidden(team) or waiting else None


def token_count(position: Position, team: str, name: str) -> int:
    """How many tokens of that name the team has."""
    return sum(token.name == name and token.effect is None for token in position.tokens.get(team, ()))


def has_keyword(position: Position, team: str, keyword: str, figure: str = "") -> bool:
    """Whether the team's unit has the keyword; or else that figure, or with none named, any survivor."""
    if (words := position.cache.get((has_keyword, team, figure))) is None:
        figures = [figure] if figure else members(position, team)
        own = (word for name in figures for word in position.keywords_of(name))
        words = set(map(_keyword_key, (*position.units[unit_of(position, team)].keywords, *own)))
        position.cache[has_keyword, team, figure] = words
    return _keyword_key(keyword) in words


@lru_cache(4096)
def _keyword_key(keyword: str) -> str:
    """Rosters and rules write one keyword in the singular or the plural."""
    return keyword.casefold().removesuffix("s")


def is_among(
    position: Position, side: str, team: str, group: Mapping[str, Any], *, unseen: bool = False
) -> bool:
    """Whether the team is among the `friends` or `enemies` of the side that a `for` or a `near` asks for.

    With neither key, any team is. B14: a hidden enemy is not, unless the `unseen` count, as under a template.
    """
    friendly = side_of(position, team) == side
    wanted = group.get(
        "friends" if friendly else "enemies", "friends" not in group and "enemies" not in group
    )
    if not wanted or (not (friendly or unseen) and position.hidden(team)):
        return False
    return wanted is True or has_keyword(position, team, wanted)


def is_in_group(position: Position, bearer: str, team: str, group: Mapping[str, Any]) -> bool:
    """Whether the team is in a group that is measured from the bearer."""
    if team == bearer and group.get("others"):
        return False
    if not is_among(position, side_of(position, bearer), team, group):
        return False
    if team == bearer:
        return True
    near = "within" not in group or gap(position, bearer, team) <= _reach(position, group)
    if near and group.get("wholly") and "within" in group:
        near = is_wholly_within(position, team, _bases(position, bearer), group["within"])
    return near and (not group.get("sight") or in_sight(position, bearer, team))


def is_wholly_within(position: Position, team: str, others: Sequence[Footprint], reach: float) -> bool:
    """Whether no part of the team's bases is farther than `reach` from the nearest of the `others`."""
    reach += position.setup.rules.tolerance
    ground = shapely.union_all([other.core().buffer(other.base.rounding + reach, 32) for other in others])
    return all(ground.covers(base.outline()) for base in _bases(position, team))


def in_sight(position: Position, team: str, other: str) -> bool:
    """Whether there is a line of sight between two teams."""
    if (key := (in_sight, team, other)) not in position.cache:
        position.cache[key] = team in position.standing and is_seen_from(position, position.eyes(team), other)
    return bool(position.cache[key])


def is_seen_from(position: Position, eyes: Sequence[Eye], team: str) -> bool:
    """Whether one of the eyes sees a figure of the team."""
    return bool(
        eyes and team in position.standing and position.sight_blockers.sees(eyes, position.eyes(team)).any()
    )


def _quarter(position: Position, team: str, other: str) -> str:
    """The quarter of the team's nearest figure in which the other's nearest stands, centre to centre.

    Empty if either is off the table. A border belongs to the quarter that is nearer to the front.
    """
    pairs = product(_bases(position, team), _bases(position, other) if other != team else ())
    if not (nearest := min(pairs, key=lambda pair: math.dist(pair[0].at, pair[1].at), default=None)):
        return ""
    own, theirs = nearest
    aside = round(abs((bearing(own.at, theirs.at) - own.pose.facing + 180) % 360 - 180), 6)
    return "front" if aside <= FRONT_ENDS else "side" if aside <= SIDE_ENDS else "rear"


def _reach(position: Position, group: Mapping[str, Any]) -> float:
    reach: float = group["within"] + position.setup.rules.tolerance
    return reach


def gap(position: Position, team: str, other: str) -> float:
    """The distance between two teams; infinite if either is off the table."""
    if team not in position.standing or other not in position.standing:
        return float("inf")
    known = measured(position)
    if (team, other) not in known:
        known[team, other] = known[other, team] = position.gap(team, other)
    found: float = known[team, other]
    return found


def pieces_under(position: Position, team: str, *, dummies: bool = False) -> list[Piece]:
    """The pieces of terrain that one of the team's bases is in, or touches. B22: a dummy is not one."""
    known = measured(position)
    if (team,) not in known:
        table, bases = position.setup.table, _bases(position, team)
        reaches = [base.base.rounding + position.setup.rules.tolerance for base in bases]
        near = table.index.query([base.core() for base in bases], "dwithin", reaches)[1] if bases else ()
        known[team,] = [table.pieces[number] for number in sorted(set(near))]
    found: list[Piece] = known[team,]
    return found if dummies or not position.setup.laid_pieces else [p for p in found if not p.dummy]


def measured(position: Position) -> dict[tuple[Any, ...], Any]:
    """Where to keep what turns only on where figures stand and on the table, for later positions."""
    if (known := position.cache.get(_MEASURED)) is None:
        known = position.cache[_MEASURED] = _MEASURED.get(position.poses, position.setup, dict)
    return known


def _bases(position: Position, team: str) -> list[Footprint]:
    return list(position.standing.get(team, {}).values())


def _distance(position: Position, situation: Situation) -> float | None:
    if situation.distance is not None or not situation.other:
        return situation.distance
    return gap(position, situation.team, situation.other)


def _in_cover(position: Position, team: str) -> bool:
    """Whether each of its figures is in cover, or beside some."""
    shelter: Iterable[list[Piece]] = sheltered(
        position.setup, _bases(position, team), position.setup.rules.cover_reach
    )
    return team in position.standing and all(shelter)


def _altitude(position: Position, team: str) -> tuple[float, bool]:
    """T13: how high the team's highest figure stands, and whether it is on a hill that has no elevation."""
    setup, figures = position.setup, position.standing.get(team, {}).items()
    heights = (
        setup.table.relief.level(base.at) + position.level(name) * setup.rules.storey_height
        for name, base in figures
    )
    hills = (piece.traits for piece in pieces_under(position, team) if piece.traits.look == "hill")
    return max(heights, default=0), any(not hill.elevation for hill in hills)
