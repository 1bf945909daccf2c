"""T14: the harm that a team sets off by moving, and by entering terrain."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vtt.analysis.routes.planned_bounds import PlannedBound
from vtt.engine.position import Position
from vtt.engine.special.consequences import Consequence, die_by_die, die_of
from vtt.engine.special.limits import uses_left
from vtt.engine.special.occasions import consequences, entering, listens, pieces_entered
from vtt.engine.special.records import Deed, Effect, Situation, in_span
from vtt.engine.terrain import Piece
from vtt.geometry.bases import Footprint

# The moment at which a piece is entered is found to a thousandth of a bound.
_HALVINGS = 10


class Hazard(NamedTuple):
    """The harm that one rule does to a `team` at a `share` of its tracks.

    Each of the `cases` is a chance, and the deeds that are then done. In any other case, none is.
    """

    rule: str
    team: str
    share: float
    cases: tuple[tuple[float, tuple[Deed, ...]], ...]


def may_meet_hazards(position: Position) -> bool:
    """Whether any rule waits for a move, or for terrain to be entered."""
    return listens(position, "enter") or listens(position, "move")


def hazardous_pieces(position: Position, team: str) -> Iterator[tuple[Piece, list[Hazard]]]:
    """The pieces that would harm the team if it entered them, with their hazards."""
    for piece in position.setup.table.pieces if listens(position, "enter") else ():
        if found := list(_hazards(position, team, entering(position, team, [piece]), 0, Counter())):
            yield piece, found


def hazards_along(position: Position, planned_bounds: Sequence[PlannedBound]) -> list[list[Hazard]]:
    """The hazards of each bound, for those who move in it."""
    found: list[list[Hazard]] = [[] for _ in planned_bounds]
    used = Counter[tuple[str, str, int]]()
    for own, planned in zip(found, planned_bounds, strict=True) if may_meet_hazards(position) else ():
        start, end = planned.span
        movers = (position.figures[name].team for name, track in planned.tracks.items() if track.length)
        then = position.placed({name: track.at(start) for name, track in planned.tracks.items()})
        for team in dict.fromkeys(movers) if end > start else ():
            if not start:
                own += _hazards(then, team, consequences(then, "move", [Situation(team)]), 0, used)
            if pieces := _entered(then, team, planned, end):
                there = position.placed({name: track.at(end) for name, track in planned.tracks.items()})
                hazards = _hazards(there, team, entering(there, team, pieces), end, used)
                own += (each._replace(share=_first_share(then, team, planned, each.rule)) for each in hazards)
    return found


def _entered(position: Position, team: str, planned: PlannedBound, until: float) -> list[Piece]:
    """The pieces that the team enters on the bound, up to that share. A flyer touches only where it lands."""
    before: dict[str, Footprint] = dict(position.standing[team])
    ways = {}
    for name in (name for name in before if name in planned.tracks and planned.tracks[name].length):
        way = planned.tracks[name].points(planned.span[0], until)
        if not position.movement_terrain(name).flies:
            ways[name] = way
        elif until == 1:
            ways[name] = [way[-1]] * 2
    return pieces_entered(position, before, ways) if listens(position, "enter") else []


def _first_share(position: Position, team: str, planned: PlannedBound, rule: str) -> float:
    """The share of the bound at which the team first sets off the rule."""
    low, high = planned.span
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        frames = entering(position, team, _entered(position, team, planned, middle))
        low, high = (low, middle) if any(frame.rule == rule for frame in frames) else (middle, high)
    return high


def _hazards(
    position: Position,
    team: str,
    frames: Iterable[Consequence],
    share: float,
    used: Counter[tuple[str, str, int]],
) -> Iterator[Hazard]:
    """The harm that those frames do to the team. `used` counts the effects that have a limit, so far."""
    sides = position.vocabulary.die.sides
    for frame in (
        die_by_die(position, frames) if not position.units[position.first_figure(team).unit].dummy else ()
    ):
        harmful = []
        for outcome in (outcome for outcome in frame.outcomes if team in outcome.teams):
            effect, key = outcome.effect, (team, frame.rule, outcome.number)
            used[key] += 1
            if "uses" in effect and used[key] > uses_left(
                position, team, f"{frame.rule} {outcome.number}", effect
            ):
                continue
            deeds = [
                Deed(frame.rule, name, effect[name], team, frame.team) for name in _harms(position, effect)
            ]
            harmful += [(die_of(position, effect), deeds)] if deeds else []
        # A rule's effects share one die.
        faces: dict[tuple[int, ...], int] = Counter(
            tuple(index for index, (span, _) in enumerate(harmful) if span is None or in_span(face, span))
            for face in range(1, sides + 1)
        )
        cases = tuple(
            (count / sides, tuple(deed for index in done for deed in harmful[index][1]))
            for done, count in faces.items()
            if done
        )
        if cases:
            yield Hazard(frame.rule, team, share, cases)


def _harms(position: Position, effect: Effect) -> list[str]:
    """The effect's deeds that cost figures or morale, in the order that they are done."""
    harms = {*position.vocabulary.harms, "slay"} - {"fire"}
    return [
        key
        for key in position.vocabulary.deeds
        if effect.get(key) and (key in harms or (key == "morale" and effect[key] < 0))
    ]
