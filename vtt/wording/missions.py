"""T10, T15: what scores in a mission, and where each side's points came from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from vtt.engine.events import Event
from vtt.engine.position import Position
from vtt.engine.setup import Edge
from vtt.wording.language import N_, _, ngettext
from vtt.wording.lines import objective_name
from vtt.wording.names import Names
from vtt.wording.numbers import stated_length
from vtt.wording.special_rules.names import rule_names

_BONUSES = {
    "first-kill": N_("First unit destroyed ({unit})"),
    "commander": N_("Enemy commander destroyed ({unit})"),
    "enemy-zone": N_("In the enemy’s zone at the end ({unit})"),
    "exit": N_("Left by the exit ({unit})"),
}
_EDGES: Mapping[Edge, str] = {
    "left": N_("the left edge"),
    "right": N_("the right edge"),
    "top": N_("the top edge"),
    "bottom": N_("the bottom edge"),
}


class ScoreLine(NamedTuple):
    """The `points` that one side has had from one `source`, and the `turns` in which it had them."""

    source: str
    points: int
    turns: tuple[int, ...] = ()


def bonus_text(values: Mapping[str, Any], names: Names) -> str:
    return _(_BONUSES[values["bonus"]], unit=names.of(values["unit"]))


def victory_points_text(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def _source(event: Event, names: Names) -> str:
    """What an event scores for. Empty if it scores nothing."""
    values = event.values
    match event.kind if values.get("points") else "":
        case "objective":
            return objective_name(names, values["objective"])
        case "destroyed":
            return _("{unit} destroyed", unit=names.of(values["unit"]))
        case "bonus":
            return bonus_text(values, names)
        case "scored":
            return rule_names(names.position, values.get("special_rules", ()))
    return ""


def score_lines(
    events: Iterable[Event], score: Mapping[str, int], names: Names
) -> dict[str, list[ScoreLine]]:
    """Where each side's `score` came from, by a game's events. What they do not explain is the referee's."""
    found: dict[str, dict[str, ScoreLine]] = {side: {} for side in score}
    turn = 1
    for event in events:
        turn = event.values["turn"] if event.kind == "turn" else turn
        if source := _source(event, names):
            lines = found[event.values["side"]]
            _source_text, points, turns = lines.get(source, ScoreLine(source, 0))
            lines[source] = ScoreLine(source, points + event.values["points"], tuple(sorted({*turns, turn})))
    for side, lines in found.items():
        if rest := score[side] - sum(line.points for line in lines.values()):
            lines[""] = ScoreLine(_("Set by the referee"), rest)
    return {side: list(lines.values()) for side, lines in found.items()}


def mission_terms(position: Position, names: Names) -> list[str]:
    """A sentence for each way to score, each reinforcement, and the end of the game."""
    parts = (_objectives, _kills, _exits, _bonuses, _arrivals, _ending)
    return [sentence for part in parts for sentence in part(position, names)]


def objective_terms(names: Names, number: int) -> str:
    """What an objective scores, when, and for whom. They are numbered from 1."""
    objective = names.position.setup.objectives[number - 1]
    blanks = {"objective": objective_name(names, number), "points": victory_points_text(objective.points)}
    text = (
        _("{objective}: {points} at the end of the game", **blanks)
        if objective.at_end
        else _("{objective}: {points} each turn", **blanks)
    )
    return (
        _("{terms}, for {side} only.", terms=text, side=names.side(objective.side))
        if objective.side
        else f"{text}."
    )


def _objectives(position: Position, names: Names) -> Iterator[str]:
    setup = position.setup
    yield from (objective_terms(names, number + 1) for number in range(len(setup.objectives)))
    if setup.objectives:
        reach = stated_length(setup, setup.rules.objective_reach)
        yield _("An objective is held by the side with more figures within {length}.", length=reach)


def _kills(position: Position, names: Names) -> Iterator[str]:
    worths = Counter(unit.kill_points for unit in position.units.values() if not unit.dummy)
    if not any(worths):
        return
    usual, *others = (points for points, _count in worths.most_common())
    yield _("A unit destroyed: {points}.", points=victory_points_text(usual))
    for points in sorted(others):
        units = (
            name for name, unit in position.units.items() if unit.kill_points == points and not unit.dummy
        )
        yield _(
            "But {points} for: {units}.",
            points=victory_points_text(points),
            units=", ".join(map(names.of, units)),
        )


def _exits(position: Position, names: Names) -> Iterator[str]:
    for side in position.setup.sides:
        if side.exit:
            blanks = {"edge": _(_EDGES[side.exit.edge]), "points": victory_points_text(side.exit.points)}
            yield _(
                "{side}: {points} for each unit that leaves by {edge}.", side=names.side(side.id), **blanks
            )


def _bonuses(position: Position, names: Names) -> Iterator[str]:
    mission = position.setup.mission
    if mission.first_kill:
        yield _("The first unit destroyed: {points} more.", points=victory_points_text(mission.first_kill))
    if mission.commander:
        commanders = ", ".join(names.of(name) for name, unit in position.units.items() if unit.commander)
        yield _("The enemy’s commander destroyed: {points}.", points=victory_points_text(mission.commander))
        if commanders:
            yield _("Commanders in view: {units}.", units=commanders)
    if mission.enemy_zone:
        yield _(
            "A unit in the enemy’s zone at the end: {points}.", points=victory_points_text(mission.enemy_zone)
        )


def _arrivals(position: Position, names: Names) -> Iterator[str]:
    for turn in sorted({unit.arrives for unit in position.units.values()} - {0}):
        units = ", ".join(names.of(name) for name, unit in position.units.items() if unit.arrives == turn)
        yield _("From turn {turn}, reinforcements may come on: {units}.", turn=turn, units=units)


def _ending(position: Position, _names: Names) -> Iterator[str]:
    setup, mission = position.setup, position.setup.mission
    if mission.extra_turns:
        blanks = {"turn": setup.turns, "needs": mission.extra_turn_on, "most": setup.most_turns}
        yield _("After turn {turn}, the game goes on with a {needs}+ on a D6, up to turn {most}.", **blanks)
    else:
        yield _("The game ends after turn {turn}.", turn=setup.turns)
    if mission.sudden_death:
        yield _("It ends at once when a side has {points}.", points=victory_points_text(mission.sudden_death))
