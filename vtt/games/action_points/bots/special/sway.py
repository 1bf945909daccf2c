"""T14: what one team's effects do to a shot. The shooter's and the target's are worked out and kept apart."""

from bisect import bisect_left
from typing import NamedTuple

from vtt.engine.special.conditions import holds
from vtt.engine.special.lookup import effects_held
from vtt.engine.special.records import Applied, Effect, Situation
from vtt.games.action_points.bots.special.circumstances import circumstances
from vtt.games.action_points.bots.special.clauses import (
    OF_A_PAIR,
    OF_THE_FIGURES,
    Clause,
    clauses_of,
    part_in_a_shot,
)
from vtt.games.action_points.bots.special.memo import Shelf, memo_of
from vtt.games.action_points.rules.forces import Weapon
from vtt.games.action_points.rules.position import Skirmish


class Sway(NamedTuple):
    """How a team's effects may sway a shot: at all, by which `keys` of conditions, and at which `limits`.

    It `asks` some things of the other party. Its `tag` leaves out the circumstances that no shot turns on.
    """

    sways: bool = False
    forbids: bool = False
    keys: frozenset[str] = frozenset()
    limits: frozenset[float] = frozenset()
    asks: tuple[Clause, ...] = ()
    tag: object = None


class Held(NamedTuple):
    """One team's effects that hold in a shot: those that count as the attack's, and as the defence's."""

    attack: tuple[Applied, ...] = ()
    defence: tuple[Applied, ...] = ()


class Part(NamedTuple):
    """One team's part in a shot: what is `held`, by band of range, and then in the open and in cover.

    Each band but the last ends at one of the `limits`. Parts that do the same have the same `tag`.
    """

    limits: tuple[float, ...] = ()
    held: tuple[tuple[Held, Held], ...] = ((Held(), Held()),)
    tag: object = None

    def at(self, length: float, in_cover: bool) -> Held:
        return self.held[bisect_left(self.limits, length)][in_cover]


class Gist(NamedTuple):
    """What an effect that holds does to a shot. Those that do the same have the same `tag`.

    Its team must have that `role` in the shot, and the `clauses` are its conditions.
    """

    tag: object
    on_hitting: bool
    on_hurting: bool
    stacks: bool
    role: str
    clauses: list[Clause]
    effect: Effect


def sway_of(view: Skirmish, team: str, role: str) -> Sway:
    """How the team's effects may sway a shot in which it has that role."""
    shelf, own = memo_of(view).lasting, circumstances(view, team)

    def work() -> Sway:
        received = [effect for effect in own.received if gist_of(shelf, effect).role == role]
        effects = [*(e for e in own.bearing.effects if gist_of(shelf, e).role == role), *received]
        asked = [clause for effect in effects for clause in gist_of(shelf, effect).clauses]
        # A shot at a team says for itself whether that is in cover.
        heeded = {c.name for c in asked if c.of_own and (c.key, role) != ("cover", "defence")}
        key = (role, own.bearing.tag, own.met & heeded, own.sources, *map(id, received))
        forbidden = {effect["forbid"] for effect in effects if "forbid" in effect}
        return Sway(
            bool(effects),
            bool(forbidden),
            frozenset([*(clause.key for clause in asked), *["attack"] * ("react" in forbidden)]),
            frozenset(clause.wanted for clause in asked if clause.key in ("within", "beyond")),
            tuple(
                {
                    clause.name: clause for clause in asked if clause.of_other or clause.key in OF_A_PAIR
                }.values()
            ),
            shelf.tag(key, received),
        )

    return shelf.kept((own, role), work)


def answers(view: Skirmish, sway: Sway, team: str, other: str) -> tuple[bool, ...]:
    """Whether each thing that the team's sway `asks` holds of the other party. Nothing, if there is none."""
    if not (other and sway.asks):
        return ()
    theirs = circumstances(view, other)
    if any(clause.key in OF_A_PAIR for clause in sway.asks):
        return _answers(view, sway, team, other)
    return memo_of(view).lasting.kept((sway.tag, theirs), lambda: _answers(view, sway, team, other))


def _answers(view: Skirmish, sway: Sway, team: str, other: str) -> tuple[bool, ...]:
    met, found = circumstances(view, other).met, []
    for key, wanted, _, name, _ in sway.asks:
        if key in OF_A_PAIR:
            ways = Situation(team, other), Situation(other, team)
            found += [holds(view, {key: wanted}, way, way.team) for way in ways]
        elif key in OF_THE_FIGURES:
            found.append(holds(view, {key: wanted}, Situation(other), other))
        else:
            found.append(name in met)
    return tuple(found)


def part_of(view: Skirmish, sway: Sway, weapon: Weapon, shot: Situation, *, defending: bool) -> Part:
    """The shooter's part, or the target's. The rules are asked once for each case that they tell apart."""
    shelf, reach = memo_of(view).lasting, weapon.range / 2
    limits = sorted({*sway.limits, *[reach] * ("half_range" in sway.keys)})

    def held(length: float, cover: bool) -> Held:
        situation = shot._replace(distance=length, half_range=length <= reach, cover=cover)
        situation = situation.flipped() if defending else situation
        attack = effects_held(view, ("role", "attack", defending), situation)
        defence = effects_held(view, ("role", "defence", not defending), situation) if shot.other else ()
        return Held(attack, defence)

    def does(effects: tuple[Applied, ...]) -> tuple[tuple[object, str], ...]:
        return tuple([(gist.tag, profile) for gist, profile in gists_of(shelf, effects)])

    bands: list[tuple[float, tuple[Held, Held], object]] = []
    for length in (*limits, 2 * max(limits, default=0) + 1):
        in_the_open = held(length, False)
        both = in_the_open, held(length, True) if "cover" in sway.keys else in_the_open
        gists = tuple([does(effects) for each in both for effects in each])
        if bands and bands[-1][2] == gists:
            bands.pop()
        bands.append((length, both, gists))
    ends, cases, tags = zip(*bands, strict=True)
    return Part(ends[:-1], cases, shelf.tag((ends[:-1], tags)))


def gists_of(shelf: Shelf, effects: tuple[Applied, ...]) -> list[tuple[Gist, str]]:
    """The gist of each effect, and the profile that it is for. A re-roll that is given again is left out."""
    found = {}
    for number, applied in enumerate(effects):
        gist = gist_of(shelf, applied.effect)
        found[number if gist.stacks else (gist.tag, applied.profile)] = gist, applied.profile
    return list(found.values())


def gist_of(shelf: Shelf, effect: Effect) -> Gist:
    def work() -> Gist:
        does = {
            key: value for key, value in effect.items() if key not in ("if", "unless", "for", "to", "against")
        }
        hitting = (effect.get("roll") or effect.get("characteristic")) in ("accuracy", "rate")
        role, clauses = part_in_a_shot(effect), clauses_of(effect)
        return Gist(
            shelf.tag(str(does)),
            hitting or "ignore" in effect,
            not hitting,
            does.keys() != {"roll", "reroll"},
            role,
            clauses,
            effect,
        )

    return shelf.kept(id(effect), work)
