"""Putting house rules in force, before a game or in the middle of one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vtt.catalogue import game_of
from vtt.engine.events import Event
from vtt.engine.game import Game
from vtt.engine.movement.paths import overlapped
from vtt.engine.position import Position
from vtt.engine.setup import Text
from vtt.engine.steps import P
from vtt.engine.terrain import Piece, TerrainKind
from vtt.geometry.bases import Footprint
from vtt.session.house_rules.checks import ImpossibleRules, RuleChecks
from vtt.session.house_rules.sets import HouseRules, kinds_on
from vtt.wording.language import _
from vtt.wording.phrasebook import names_for
from vtt.wording.rulebook.changes import RULES_CHANGED
from vtt.wording.rulebook.settings import TRAITS
from vtt.wording.terms import capitalised, term

# The decisions at which rules may change.
# At any other, a move or a volley that was judged under the old rules is half played.
_BETWEEN_ORDERS = ("deployment", "activation", "action")


def amended(position: P, house: HouseRules) -> P:
    """The position under the house rules. Raises `ImpossibleRules` if its table cannot take them."""
    table, kinds = position.setup.table, kinds_on(position.setup.table)
    pieces = tuple(
        _with_new_traits(piece, kinds[piece.kind], house.kinds[piece.kind]) for piece in table.pieces
    )
    # B22. Every plain kind is held to it, or the refusal would say which kind is hidden.
    for name, kind in kinds.items() if position.setup.laid_pieces else ():
        if kind.is_plain and not house.kinds[name].is_plain:
            cause = _(
                "{terrain}: on a table with secret ground, it must leave movement, sight and cover alone.",
                terrain=term(name),
            )
            raise ImpossibleRules(capitalised(cause))
    table = table if pieces == table.pieces else replace(table, pieces=pieces)
    after = replace(
        position, setup=replace(position.setup, rules=house.rules, table=table), special_rules=house.special
    )
    # What a referee has put where it could not stand is not the fault of the new rules.
    clashes = list(_clashes(after))
    known = set(_clashes(position)) if clashes else set()
    for figure, other in (clash for clash in clashes if clash not in known):
        names = names_for(after)
        cause = _(
            "{figure} would be left standing in an obstacle: {terrain}.",
            figure=_("A hidden figure") if _hidden(after, figure) else names.of(figure),
            terrain=_("another base") if other in after.figures else names.terrain(other),
        )
        raise ImpossibleRules(cause)
    return after


def why_rules_cannot_change(game: Game[Any]) -> str | None:
    """Why no rule can change at this moment, or None if rules can."""
    decision = game.decision
    if game.position.result:
        return _("The game is over. Go back to an earlier moment to try other rules.")
    if decision and (decision.minor or decision.kind not in _BETWEEN_ORDERS):
        return _(
            "An order is half played under the present rules. Answer the prompt, or undo the order, first."
        )
    return None


def amended_in_play(game: Game[P], house: HouseRules) -> P:
    """The position that a game under way goes on from under the house rules. Raises `ImpossibleRules`."""
    if cause := why_rules_cannot_change(game):
        raise ImpossibleRules(cause)
    checks: RuleChecks[P] = game_of(game.position).rule_checks()
    return checks.carried_over(game.position, amended(game.position, house))


def changes_in_play(position: Position, house: HouseRules) -> list[dict[str, Any]]:
    """What the house rules would change, leaving out kinds of terrain that this table has none of."""
    present = {None, *(piece.kind for piece in position.setup.table.pieces)}
    return [change for change in house.changes_from(HouseRules.of(position)) if change.get("kind") in present]


def switch_rules(house: HouseRules, name: str, game: Game[P], scenes: list[P]) -> tuple[Game[P], list[Event]]:
    """The game under the house rules, and the events that log the change. Raises `ImpossibleRules`."""
    position = replace(amended_in_play(game, house), former_rules=_former_rules(game.position, house))
    event = Event(RULES_CHANGED, {"name": name, "changes": changes_in_play(game.position, house)})
    scenes.append(position)
    switched = replace(game, position=position)
    # The pending question may no longer apply.
    switched, told = switched.resumed(scenes) if game.question else (switched, [])
    return switched, [event, *told]


def _former_rules(position: Position, house: HouseRules) -> dict[str, Text]:
    """The names of the special rules that are no longer in force under the house rules, by id."""
    names = {**position.former_rules, **{rule.id: rule.name for rule in position.special_rules if rule.name}}
    return {rule: name for rule, name in names.items() if rule not in house.special_by_id}


def _with_new_traits(piece: Piece, was: TerrainKind, now: TerrainKind) -> Piece:
    """The piece with its kind's new traits. A trait in which it differed from its kind stays as it is."""
    traits = {t: getattr(now, t) for t in TRAITS if getattr(piece.traits, t) == getattr(was, t)}
    changed = replace(piece, traits=replace(piece.traits, **traits))
    if changed.openings and not changed.is_obstacle:
        cause = _("{terrain}: with doors or windows, it must stay an obstacle.", terrain=term(piece.kind))
        raise ImpossibleRules(capitalised(cause))
    return piece if changed == piece else changed


def _clashes(position: Position) -> Iterator[tuple[str, str]]:
    """Each figure that stands in an obstacle or on another base, and what it stands in."""
    earlier: dict[str, Footprint] = {}
    for name, footprint in position.footprints.items():
        hit = position.movement_terrain(name).solids.hit(footprint)
        if other := hit.id if hit else overlapped(footprint, earlier, position.setup.rules.tolerance):
            yield name, other
        earlier[name] = footprint


def _hidden(position: Position, figure: str) -> bool:
    return position.hidden(position.figures[figure].team)
