"""A27: what a salvo does on average, by which weapons and targets are chosen."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from itertools import product
from operator import add
from typing import NamedTuple

from vtt.engine.amounts import Amount
from vtt.engine.rolls import DieTest
from vtt.engine.special.records import FACE_KEYS
from vtt.games.alternating.rules.damage.results import hit_result, plain_wound, wound_kinds, wound_result
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import Wounds, damage_chances, mortal_wounds
from vtt.games.alternating.rules.damage.to_wound import wound_test
from vtt.games.alternating.rules.position import Battle

# The chance of each count of wounds, by kind.
Spread = dict[tuple[int, ...], float]
_NEGLIGIBLE = 1e-15


class DieYield(NamedTuple):
    """What one die to hit yields at a Strength of that `chance`: a `spread` over `kinds` of wound."""

    chance: float
    kinds: list[Wounds]
    spread: Spread


def added(first: Spread, second: Spread) -> Spread:
    """The spread of the sum of two independent counts."""
    total = defaultdict[tuple[int, ...], float](float)
    for (some, share), (others, part) in product(first.items(), second.items()):
        if share * part > _NEGLIGIBLE:
            total[tuple(map(add, some, others))] += share * part
    return total


def mixed(parts: Iterable[tuple[float, Spread]]) -> Spread:
    """The spread of a count that follows each of these spreads with its chance."""
    total = defaultdict[tuple[int, ...], float](float)
    for chance, spread in parts:
        for counts, share in spread.items():
            total[counts] += chance * share
    return total


def die_yields(position: Battle, salvo: Salvo) -> list[DieYield]:
    """What one of the salvo's dice comes to, for each Strength that it may have."""
    found = []
    for strength, share in salvo.strengths(position).items():
        hit, wound = salvo.hit_test, wound_test(position, salvo, strength)
        if any(not applied.effect.keys().isdisjoint(FACE_KEYS) for applied in hit.effects + wound.effects):
            found.append(DieYield(share, *_yield_by_faces(position, salvo, wound)))
        else:
            chance = hit.chance * wound.chance
            found.append(DieYield(share, [plain_wound(salvo)], {(0,): 1 - chance, (1,): chance}))
    return found


def _yield_by_faces(position: Battle, salvo: Salvo, wound: DieTest) -> tuple[list[Wounds], Spread]:
    """T14: the kinds of wound and their spread, where some faces do more than pass."""
    kinds = [*wound_kinds(salvo, wound), mortal_wounds(position, salvo.target, 1, salvo.unit)]
    hit, by_result = salvo.hit_test, dict[Hashable, Spread]()

    def just(kind: int, count: int) -> Spread:
        return {tuple(count * (index == kind) for index in range(len(kinds))): 1.0}

    def total(spreads: Iterable[Spread], mortal: Sequence[Amount] = ()) -> Spread:
        amounts = (
            mixed((share, just(len(kinds) - 1, n)) for n, share in amount.chances().items())
            for amount in mortal
        )
        return reduce(added, (*spreads, *amounts), just(0, 0))

    def of_wound(face: int) -> Spread:
        dealt, mortal = wound_result(salvo, wound, face)
        return total([just(kinds.index(dealt), 1)] if dealt else [], mortal)

    def of_hit(face: int) -> Spread:
        hits, wounds, mortal = hit_result(hit, face)
        if (key := (hits, wounds, *mortal)) not in by_result:
            by_result[key] = total([just(0, wounds), *[one_hit] * hits], mortal)
        return by_result[key]

    one_hit = mixed((share, of_wound(face)) for face, share in wound.faces.items())
    extra = mixed((share, of_hit(face)) for face, share in hit.faces.items() if hit.has("extra_attacks"))
    by_face = (
        (share, total([of_hit(face), *[extra] * hit.extra(face, "extra_attacks")]))
        for face, share in hit.faces.items()
    )
    return kinds, mixed(by_face)


def expected_wounds(position: Battle, salvo: Salvo) -> float:
    """The wounds that the target would lose on average, if all its figures were like the last listed."""
    figure = position.survivors[salvo.target][-1]
    most, total = position.figures[figure].profile.wounds, 0.0
    for chance, kinds, spread in die_yields(position, salvo):
        for index, kind in enumerate(kinds):
            if count := sum(share * counts[index] for counts, share in spread.items()):
                lost = enumerate(damage_chances(position, kind, figure))
                total += chance * count * sum(share * min(wounds, most) for wounds, share in lost)
    return salvo.mean_dice * total


def expected_of(position: Battle, salvos: Iterable[Salvo]) -> float:
    """The wounds that some salvos can expect to deal."""
    return sum(expected_wounds(position, salvo) for salvo in salvos)


def own_risk(position: Battle, figure: str, salvo: Salvo) -> float:
    """T14: the wounds that a figure can expect to lose by its own dice to hit, as when a weapon overheats."""
    test, risk = salvo.hit_test, 0.0
    for face, share in test.faces.items() if test.has("slay") or test.has("mortal_wounds") else ():
        for effect in (applied.effect for applied in test.on_face(face)):
            if "slay" in effect and effect.get("to", "bearer") != "target" and not effect.get("against"):
                risk += share * position.wounds_left(figure)
            elif (
                "mortal_wounds" in effect
                and effect.get("to") in ("bearer", "unit")
                and not effect.get("against")
            ):
                risk += share * Amount.of(effect["mortal_wounds"]).mean
    return min(risk * salvo.mean_dice, position.wounds_left(figure))
