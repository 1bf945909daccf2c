"""T14: the special rules that bear on a team now, the auras on the table, and what an action would reach."""

from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import fields_by_figure
from vtt.engine.fire.aiming import Gun
from vtt.engine.position import Position
from vtt.engine.rolls import DieTest
from vtt.engine.special.bearers import as_a_whole, equipment, index_of, members, unit_of
from vtt.engine.special.conditions import pieces_under
from vtt.engine.special.limits import uses_left
from vtt.engine.special.lookup import auras_reaching
from vtt.engine.special.occasions import recipients
from vtt.engine.special.records import Effect, Situation, SpecialRule
from vtt.engine.special.scatter import landings, spotters
from vtt.engine.special.using import limits_on
from vtt.geometry.areas import united
from vtt.geometry.bases import POINT, Footprint, distances
from vtt.geometry.points import Point


class HeldRule(NamedTuple):
    """A rule that bears on a team, and `how`. `source` is the weapon, the profile, the team or the piece."""

    rule: SpecialRule
    how: Literal["own", "weapons", "profiles", "terrain", "aura"]
    source: str = ""


class Aura(NamedTuple):
    """The `reach` of a rule round its `bearer`, which is a team or a piece of terrain."""

    rule: str
    bearer: str
    reach: float


class Template(NamedTuple):
    """The ground within `radius` of some bases, or of a spot."""

    middle: tuple[Footprint, ...]
    radius: float


def rules_on(view: Position, team: str) -> list[HeldRule]:
    """The team's own rules, its equipment's, and those of the terrain and the auras that reach it."""
    if not (view.special_rules and members(view, team)):
        return []
    index = index_of(view)
    found = [
        HeldRule(rule, "own") for bearer in as_a_whole(view, team) for rule in index.borne.get(bearer, ())
    ]
    for kind, name in equipment(view, team):
        how: Literal["weapons", "profiles"] = "weapons" if kind == "weapons" else "profiles"
        found += [HeldRule(rule, how, name.rpartition("/")[2]) for rule in index.borne.get((kind, name), ())]
    for piece in pieces_under(view, team):
        bearers = ("kinds", piece.kind), ("pieces", piece.id)
        found += [HeldRule(rule, "terrain", piece.id) for b in bearers for rule in index.borne.get(b, ())]
    for topic in index.auras:
        for source, entry in auras_reaching(view, index, topic, team):
            found.append(
                HeldRule(entry.rule, "terrain") if source == team else HeldRule(entry.rule, "aura", source)
            )
    firsts: dict[tuple[str, str], HeldRule] = {}
    for held in found:
        # A rule is listed once, but for each weapon that has it.
        firsts.setdefault((held.rule.id, held.source if held.how == "weapons" else ""), held)
    armed = {rule for rule, weapon in firsts if weapon}
    return [held for held in firsts.values() if held.source or held.how == "own" or held.rule.id not in armed]


def team_auras(view: Position) -> list[Aura]:
    """The auras of the teams on the table."""
    if not view.special_rules:
        return []
    if Aura not in view.cache:
        borne = index_of(view).borne
        view.cache[Aura] = list(
            dict.fromkeys(
                Aura(rule.id, team, reach)
                for team in view.standing
                if not view.units[unit_of(view, team)].dummy
                for bearer in (*as_a_whole(view, team), *equipment(view, team))
                for rule in borne.get(bearer, ())
                for reach in _reaches(rule)
            )
        )
    found: list[Aura] = view.cache[Aura]
    return found


def terrain_auras(view: Position) -> list[Aura]:
    """The auras that reach beyond pieces of terrain."""
    if not (view.special_rules and (index := index_of(view)).on_terrain):
        return []
    return [
        Aura(rule.id, piece.id, reach)
        for piece in view.setup.table.pieces
        for bearer in (("kinds", piece.kind), ("pieces", piece.id))
        for rule in index.borne.get(bearer, ())
        for reach in _reaches(rule)
    ]


def _reaches(rule: SpecialRule) -> list[float]:
    """How far the rule reaches round its bearer, but for what only its action does."""
    groups = (effect.get("for", {}) for effect in rule.effects if effect.get("on") != "use")
    return [g["within"] for g in groups if g.get("within") and g.get("around", "bearer") == "bearer"]


def action_uses_left(view: Position, team: str, rule: SpecialRule) -> int | None:
    """How many more times the team may take a rule's action; None if the rule gives it no number."""
    return uses_left(view, *limits_on(view, team, rule)[0]) if "uses" in (rule.action or {}) else None


def templates_of(
    view: Position, team: str, rule: SpecialRule, target: str, at: Point | None
) -> list[Template]:
    """The ground that the action's effects would cover, were it aimed so."""
    found = []
    for effect in _used(rule, at):
        group = effect.get("for", {})
        if "within" in group:
            around = group.get("around", "spot" if at else "bearer")
            bases = view.standing.get(target if around == "target" else team, {}).values()
            found.append(
                Template((Footprint.point(at),) if at and around == "spot" else tuple(bases), group["within"])
            )
        if "place" in effect and (on := target if effect.get("to") == "target" else team) in view.standing:
            found.append(Template((Footprint.point(at or view.centre(on)),), effect["place"]["radius"]))
    return [template for template in dict.fromkeys(found) if template.middle]


def caught_by(view: Position, team: str, rule: SpecialRule, target: str, at: Point | None) -> dict[str, bool]:
    """The teams under the action's templates, each with whether it would come to harm there."""
    caught: dict[str, bool] = {}
    for effect in _used(rule, at):
        if "within" in effect.get("for", {}):
            harms = not effect.keys().isdisjoint((*view.vocabulary.harms, "slay"))
            for name in recipients(view, rule, effect, Situation(team, target), at):
                caught[name] = harms or caught.get(name, False)
        elif "place" in effect and at:
            spot, radius = [Footprint.point(at)], effect["place"]["radius"]
            caught = {name: False for name in view.standing if view.near(name, spot, radius)} | caught
    return caught


def figures_covered(view: Position, rule: SpecialRule, test: DieTest, at: Point) -> dict[str, float]:
    """B20: how many figures of each team can be expected under a harmful template, wherever it lands."""
    harmful = (
        e for e in _used(rule, at) if e.get("template") and not e.keys().isdisjoint(view.vocabulary.harms)
    )
    radius = max((effect.get("for", {}).get("within", 0) for effect in harmful), default=0)
    if not radius:
        return {}
    chances, spots = zip(*landings(test, at), strict=True)
    marks, found = [Footprint.point(spot) for spot in spots], {}
    for name, bases in view.standing.items():
        under = distances(list(bases.values()), marks) <= radius + view.setup.rules.tolerance
        found[name] = float(under.sum(axis=0) @ chances)
    return {name: figures for name, figures in found.items() if figures >= 0.05}


def _used(rule: SpecialRule, at: Point | None) -> list[Effect]:
    """The effects of the action. One that is aimed at a spot has none until it has its spot."""
    return [e for e in rule.effects if e.get("on") == "use" and (at or rule.aims_at != "spot")]


def spots_in_sight(view: Position, team: str, rule: SpecialRule) -> BaseGeometry:
    """B20: about where the team, or one of its spotters, sees a spot to aim the rule's action at."""
    table = view.setup.table
    eyes = (eye for own in (team, *spotters(view, team, rule)) for eye in view.eyes(own))
    guns = [Gun(eye, table.width + table.height) for eye in eyes]
    seen = united(fields_by_figure(view, guns, POINT, rough=True).values())
    # Indirect fire may be aimed at a roof.
    roofs = [
        p.shape for p in table.pieces if p.traits.movement == "walled" and "spotter" in (rule.action or {})
    ]
    return shapely.union_all([seen.shape, *roofs])
