"""T14: the occasions that set special rules off, and whom their deeds are for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import shapely

from vtt.engine.dice import Dice
from vtt.engine.position import Position
from vtt.engine.rolls import DieTest
from vtt.engine.special.bearers import Entry, index_of, living_teams, unit_of
from vtt.engine.special.conditions import applies, is_among, is_seen_from, is_wholly_within, side_of
from vtt.engine.special.consequences import ChainOfRules, Consequence, DoDeed, Outcome, chance_of
from vtt.engine.special.limits import count_use, uses_left
from vtt.engine.special.lookup import entries_for
from vtt.engine.special.pieces import uncover
from vtt.engine.special.records import (
    ATTACKED_BY,
    ATTACKED_THIS_TURN_BY,
    Applied,
    Effect,
    Period,
    Situation,
    SpecialRule,
    subject_of,
)
from vtt.engine.special.tokens import marked
from vtt.engine.special.vocabulary import DEEPEST_CHAIN, FOR_THE_SIDE, OPPOSED, Vocabulary
from vtt.engine.steps import P, Play, Step
from vtt.engine.terrain import Piece
from vtt.geometry.bases import Footprint, distance, nearest_points, within
from vtt.geometry.points import Point, shifted
from vtt.geometry.sight.lines import Eye

# The mark that an occasion leaves, for conditions to read.
MARKS: Mapping[str, tuple[str, Period]] = {
    "move": ("moved", "turn"),
    "shoot": ("fired", "turn"),
    "attacked": ("was_attacked", "turn"),
    "charge": ("charged", "activation"),
    "charged": ("was_charged", "activation"),
}


def happen(play: Play[Any], occasion: str, *situations: Situation, judged_in: Position | None = None) -> None:
    """Marks the teams that an occasion befalls, and queues the deeds that it sets off to come next.

    Its conditions may be `judged_in` another position than the present one.
    """
    frames = consequences(judged_in or play.position, occasion, situations)
    for situation in situations if occasion in MARKS else ():
        play.position = marked(play.position, situation.team, *MARKS[occasion])
    for team, other in (
        {s[:2] for s in situations} if occasion == "attacked" and play.position.special_rules else ()
    ):
        others = tuple(mark for mark in play.position.marks[team] if not mark.what.startswith(ATTACKED_BY))
        play.update(marks={**play.position.marks, team: others})
        play.position = marked(play.position, team, ATTACKED_BY + other, "activation")
        play.position = marked(play.position, team, ATTACKED_THIS_TURN_BY + other)
    play.then(*frames)


@dataclass(frozen=True)
class Happening(Step[Any]):
    """An occasion whose conditions are judged when its turn comes: for those `units`, or else for all.

    It may be for `only` one rule.
    """

    tag = "Happening"

    occasion: str
    units: tuple[str, ...] = ()
    only: str = ""

    def run(self, play: Play[Any]) -> None:
        position = play.position
        teams = [t for t in living_teams(position) if not self.units or unit_of(position, t) in self.units]
        play.then(*consequences(position, self.occasion, map(Situation, teams), self.only))


def happenings(position: Position, *occasions: str, units: tuple[str, ...] = ()) -> list[Happening]:
    """The frames of those occasions that a rule waits for."""
    return [Happening(occasion, units) for occasion in occasions if listens(position, occasion)]


def foreseen(position: P, occasion: str, *situations: Situation) -> P:
    """The position with the marks and the sure tokens of an occasion, for the odds of what follows."""
    if not position.has_special_rules:
        return position
    play = Play(position, (), Dice(0))
    happen(play, occasion, *situations)
    for frame in reversed(list(play.stack)):
        if isinstance(frame, Consequence):
            sure = tuple(outcome for outcome in frame.outcomes if chance_of(position, outcome.effect) == 1)
            replace(
                frame, outcomes=tuple(o._replace(effect=_without_conditions(o.effect)) for o in sure)
            ).run(play)
    return play.position


def _without_conditions(effect: Effect) -> Effect:
    return {key: value for key, value in effect.items() if key != "if"}


def after_charging(position: P, team: str, targets: Sequence[str]) -> P:
    """The position as special rules would see it once the team has charged its nearest target."""
    if not position.has_special_rules or not targets:
        return position
    own, marks = (
        position.standing[team],
        [base for target in targets for base in position.standing[target].values()],
    )
    here, there = nearest_points(*min(product(own.values(), marks), key=lambda pair: distance(*pair)))
    position = position.placed(
        {name: base.pose.moved_to(shifted(base.at, here, there)) for name, base in own.items()}
    )
    return as_if_charged(position, team, targets)


def as_if_charged(position: P, team: str, targets: Sequence[str]) -> P:
    """The position with the marks and the sure tokens of the team's charge, and with no figure moved."""
    position = foreseen(position, "move", Situation(team))
    position = foreseen(position, "charge", *(Situation(team, target) for target in targets))
    return foreseen(position, "charged", *(Situation(target, team) for target in targets))


def listens(position: Position, occasion: str) -> bool:
    """Whether any rule waits for the occasion."""
    return bool(position.special_rules) and ("on", occasion, False) in index_of(position).own


def attacker_of(position: Position, team: str) -> str:
    """The team that last attacked this one in the activation under way, if any."""
    marks = (mark.what for mark in position.marks.get(team, ()))
    return next((what.removeprefix(ATTACKED_BY) for what in marks if what.startswith(ATTACKED_BY)), "")


def consequences(
    position: Position,
    occasion: str,
    situations: Iterable[Situation],
    only: str = "",
    at: Point | None = None,
) -> list[Consequence]:
    """What an occasion sets off, perhaps for `only` one rule.

    All conditions are judged before any deed is done.
    """
    if not listens(position, occasion):
        return []
    index, topic = index_of(position), ("on", occasion, False)
    found = [
        (entry, situation)
        for situation in situations
        if not position.units[unit_of(position, situation.team)].dummy
        for entry, bearer in entries_for(position, index, topic, situation)
        if only in ("", entry.rule.id) and not (occasion == "enter" and bearer[0] in ("kinds", "pieces"))
    ]
    return _frames(position, found, at)


def entering(position: Position, team: str, pieces: Sequence[Piece]) -> list[Consequence]:
    """What a team sets off by entering those pieces: their rules, and its own."""
    pieces = [piece for piece in pieces if not piece.dummy]
    if not (pieces and listens(position, "enter")):
        return []
    by_bearer = index_of(position).own["on", "enter", False]
    bearers = [bearer for piece in pieces for bearer in (("kinds", piece.kind), ("pieces", piece.id))]
    situations = [Situation(team, entered=(piece.kind, piece.id)) for piece in pieces]
    own = consequences(position, "enter", situations)
    return (
        _frames(position, [(e, Situation(team)) for b in bearers for e in by_bearer.get(b, ())], None) + own
    )


def _frames(
    position: Position, found: Iterable[tuple[Entry, Situation]], at: Point | None
) -> list[Consequence]:
    """The frames of the effects that hold.

    A rule's effect reaches a team, or a side, once unless it says `each`.
    """
    outcomes: dict[tuple[str, str], list[Outcome]] = {}
    reached: set[tuple[object, ...]] = set()
    for (rule, effect, identity), situation in found:
        team = situation.team
        if not (_may_follow(position, rule, effect) and applies(position, effect, situation)):
            continue
        if "uses" in effect and not uses_left(position, team, f"{rule.id} {identity[1]}", effect):
            continue
        teams = recipients(position, rule, effect, situation, at)
        source = team if effect.get("each") or "for" not in effect else ""
        fresh = [other for other in teams if (identity, source, other) not in reached]
        side = (
            identity,
            source if effect.get("each") or {"place", "clear"} & effect.keys() else "",
            side_of(position, team),
            "side",
        )
        for_side = side not in reached and not effect.keys().isdisjoint(FOR_THE_SIDE)
        reached |= {side, *((identity, source, other) for other in teams)}
        deeds = effect.keys() & position.vocabulary.deeds.keys()
        if for_side or (fresh and (deeds - set(FOR_THE_SIDE) or not deeds or subject_of(effect))):
            spot = at or _spot(position, effect, situation)
            outcome = Outcome(identity[1], effect, tuple(fresh), for_side, spot, weapon=situation.weapon)
            if effect.get("template"):
                middle = _middle(position, effect["for"], situation, at)
                outcome = outcome._replace(
                    covered=covered_by(position, fresh, middle, effect["for"]["within"])
                )
            outcomes.setdefault((rule.id, team), []).append(outcome)
    return [
        Consequence(rule, team, tuple(own), position.chain_of_rules) for (rule, team), own in outcomes.items()
    ]


def _may_follow(position: Position, rule: SpecialRule, effect: Effect) -> bool:
    """Whether the rule may be set off by those under way.

    Only a destruction sets off the rule that caused it.
    """
    chain = position.chain_of_rules
    return len(chain) < DEEPEST_CHAIN and (rule.id not in chain or effect.get("on") == "destroyed")


def _spot(position: Position, effect: Effect, situation: Situation) -> Point | None:
    """Where terrain goes when no spot was chosen: on whoever the effect is `to`."""
    team = situation.other if effect.get("to") == "target" else situation.team
    return position.centre(team) if "place" in effect and team in position.standing else None


def recipient_of(vocabulary: Vocabulary, rule: SpecialRule, effect: Effect) -> str:
    """Whom an effect with no `for` is done to: the `bearer`, its `unit` or the `target`.

    Unless it says, that is the unit that an action is aimed at; the enemy, for harm in an attack; else the
    bearer.
    """
    if "to" in effect:
        return str(effect["to"])
    if effect.get("on") == "use":
        return "target" if rule.aims_at in ("friend", "enemy", "unit") else "bearer"
    opposed = effect["on"] in OPPOSED if "on" in effect else vocabulary.is_opposed(("roll", effect["roll"]))
    if "on" not in effect and vocabulary.follows_fire(subject_of(effect)):
        # The harm of such a test falls on whoever takes it.
        opposed = bool(effect.get("against"))
    return "target" if opposed and not effect.keys().isdisjoint(vocabulary.harms) else "bearer"


def recipients(
    position: Position, rule: SpecialRule, effect: Effect, situation: Situation, at: Point | None
) -> list[str]:
    """The teams that an effect's deeds are done to."""
    team, other = situation.team, situation.other
    if "for" not in effect or "on" not in effect:
        whom = recipient_of(position.vocabulary, rule, effect)
        if whom == "unit":
            return position.teams_in(unit_of(position, team)) or [team]
        return [team] if whom == "bearer" else [other] if other else []
    group = effect["for"]
    around = group.get("around", "spot" if at else "bearer")
    middle = _middle(position, group, situation, at)
    teams = position.standing if "within" in group else living_teams(position)
    chosen = [
        name
        for name in teams
        if is_among(position, side_of(position, team), name, group, unseen=around == "spot")
    ]
    if "within" in group:
        chosen = [name for name in chosen if position.near(name, middle, group["within"])]
    if "within" in group and group.get("wholly"):
        chosen = [name for name in chosen if is_wholly_within(position, name, middle, group["within"])]
    if group.get("sight"):
        source = {"bearer": team, "target": other}.get(around, "")
        eyes = position.eyes(source) if source in position.standing else [Eye("", base) for base in middle]
        chosen = [name for name in chosen if name == source or is_seen_from(position, eyes, name)]
    return [
        name
        for name in chosen
        if not (group.get("others") and name == (other if around == "target" else team))
    ]


def _middle(position: Position, group: Effect, situation: Situation, at: Point | None) -> list[Footprint]:
    """What a group is measured from."""
    around = group.get("around", "spot" if at else "bearer")
    if around == "spot":
        return [Footprint.point(at)] if at else []
    return list(position.standing.get(situation.other if around == "target" else situation.team, {}).values())


def covered_by(
    position: Position, teams: Iterable[str], middle: Sequence[Footprint], radius: float
) -> tuple[str, ...]:
    """B20: the figures of those teams that have any part of their base under a template."""
    reach = radius + position.setup.rules.tolerance
    bases = (item for team in teams for item in position.standing[team].items())
    return tuple(name for name, base in bases if any(within(base, each, reach) for each in middle))


def is_part_of_attack(effect: Effect) -> bool:
    """Whether the harm that an attacker's die sets off falls on the target, and so belongs to the attack."""
    return not effect.get("against") and effect.get("to", "target") == "target"


def set_off_by_dice(play: Play[Any], rolls: Sequence[tuple[DieTest, Sequence[int], Situation]]) -> None:
    """Queues the deeds that the faces of one roll set off. Each of its tests is made in its own situation."""
    deeds = play.position.vocabulary.deeds
    doing = [[a for a in test.effects if not a.effect.keys().isdisjoint(deeds)] for test, _, _ in rolls]
    shown = [
        [applied for face in faces for applied in test.on_face(face)] if own else []
        for (test, faces, _), own in zip(rolls, doing, strict=True)
    ]
    for number, (_, _, situation) in enumerate(rolls):
        frames = []
        for applied in (each for each in doing[number] if each in shown[number]):
            counts = [own.count(applied) for own in shown]
            times = counts[number]
            if "dice" in applied.effect:
                times = int(sum(counts) >= applied.effect["dice"] and not any(counts[:number]))
            if applied.holder:
                times = min(
                    times, uses_left(play.position, applied.holder, applied.counted_as, applied.effect)
                )
            if times and (frame := _face_deed(play.position, applied, times, situation)):
                frames.append(frame)
                for _ in range(times if applied.holder else 0):
                    count_use(play, applied.holder, applied.counted_as, applied.effect)
        play.then(*frames)


def _face_deed(position: Position, applied: Applied, times: int, situation: Situation) -> Consequence | None:
    """The deeds of an effect on some of the dice. Those that the attack itself deals with are left out."""
    vocabulary, rule = position.vocabulary, index_of(position).by_id.get(applied.rule)
    keys = applied.effect.keys() & vocabulary.deeds.keys()
    if situation.attacker == situation.team and is_part_of_attack(applied.effect):
        keys -= vocabulary.on_faces.keys()
    if not (rule and keys and _may_follow(position, rule, applied.effect)):
        return None
    own = situation.flipped() if applied.effect.get("against") else situation
    teams, spot = recipients(position, rule, applied.effect, own, None), _spot(position, applied.effect, own)
    effect = {key: value for key, value in applied.effect.items() if key in (*keys, "count", "until")}
    outcome = Outcome(-1, effect, tuple(teams), True, spot, times, own.weapon * (own.attacker == own.team))
    return Consequence(rule.id, own.team, (outcome,), position.chain_of_rules, applied.secret)


def pieces_entered(
    position: Position, before: Mapping[str, Footprint], ways: Mapping[str, Sequence[Point]]
) -> list[Piece]:
    """The pieces that figures touch on their `ways`, and that none of their team was in `before`."""
    table, tolerance = position.setup.table, position.setup.rules.tolerance

    def touched(shapes: Sequence[Any], names: Iterable[str]) -> set[int]:
        reaches = [before[name].base.inner_radius + tolerance for name in names]
        return set(table.index.query(shapes, "dwithin", reaches)[1].tolist()) if reaches else set()

    moved = {name: way for name, way in ways.items() if name in before and len(way) > 1}
    passed = touched([shapely.LineString(way) for way in moved.values()], moved)
    stood = touched([shapely.Point(base.at) for base in before.values()], before)
    return [table.pieces[number] for number in sorted(passed - stood)]


def moved_through(play: Play[Any], before: Position, team: str, ways: Mapping[str, Sequence[Point]]) -> None:
    """Queues what a team sets off by entering terrain on those ways."""
    if (listens(before, "enter") or before.setup.laid_pieces) and team in before.standing:
        enter(play, team, pieces_entered(before, before.standing[team], ways))


def enter(play: Play[Any], team: str, pieces: Sequence[Piece]) -> None:
    """Has the team find those of the pieces that were secret, and queues what they set off."""
    for piece in pieces:
        uncover(play, team, piece)
    play.then(*entering(play.position, team, pieces))


FRAMES = (Happening, Consequence, DoDeed, ChainOfRules)
