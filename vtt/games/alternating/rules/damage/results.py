"""A27, T14: what one die to hit or to wound comes to. The engine and the odds both read their dice here."""

from collections.abc import Sequence
from typing import NamedTuple

from vtt.engine.amounts import Amount
from vtt.engine.rolls import DieTest
from vtt.engine.special.lookup import number_under
from vtt.engine.special.occasions import is_part_of_attack
from vtt.engine.special.records import Applied, Effect
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import Wounds
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY


class HitResult(NamedTuple):
    """The `hits` that go on to wound, those that wound with no roll, and the amounts of mortal wounds."""

    hits: int
    wounds: int
    mortal: list[Amount]


class WoundResult(NamedTuple):
    """The `wound` that is to be saved, if any, and the amounts of mortal wounds."""

    wound: Wounds | None
    mortal: list[Amount]


def plain_wound(salvo: Salvo) -> Wounds:
    """One of the salvo's wounds, with nothing added by its die."""
    ap = number_under(VOCABULARY, "ap", salvo.effects, salvo.mode.ap)
    return Wounds(1, ap, salvo.mode.damage, salvo.cover, effects=salvo.effects)


def hit_result(test: DieTest, face: int) -> HitResult:
    effects = [applied.effect for applied in test.on_face(face)]
    passed = test.passes(face) and not any(effect.get("instead") for effect in effects)
    sure = passed and any(effect.get("wounds_automatically") for effect in effects)
    return HitResult(passed - sure + test.extra(face, "extra_hits"), sure, _mortal(effects))


def wound_result(salvo: Salvo, test: DieTest, face: int) -> WoundResult:
    set_off = test.on_face(face)
    effects = [applied.effect for applied in set_off]
    if not test.passes(face) or any(effect.get("instead") for effect in effects):
        return WoundResult(None, _mortal(effects))
    wound = plain_wound(salvo)
    more = (
        Applied(applied.rule, {"characteristic": "damage", change: applied.effect[key]})
        for applied in set_off
        for key, change in (("extra_damage", "add"), ("set_damage", "set"))
        if key in applied.effect
    )
    # What rules add to the weapon's AP is added to one that is set, too.
    fixed = [effect["set_ap"] for effect in effects if "set_ap" in effect]
    ap = number_under(VOCABULARY, "ap", salvo.effects, min(fixed)) if fixed else wound.ap
    wound = wound._replace(ap=ap + test.extra(face, "extra_ap"), effects=(*wound.effects, *more))
    return WoundResult(wound, _mortal(effects))


def wound_kinds(salvo: Salvo, test: DieTest) -> list[Wounds]:
    """The different wounds that the salvo can deal, in the order in which they are saved.

    Mortal ones follow.
    """
    kinds = [plain_wound(salvo)]
    for face in test.faces if test.effects else ():
        if (wound := wound_result(salvo, test, face).wound) and wound not in kinds:
            kinds.append(wound)
    return kinds


def _mortal(effects: Sequence[Effect]) -> list[Amount]:
    return [Amount.of(e["mortal_wounds"]) for e in effects if "mortal_wounds" in e and is_part_of_attack(e)]
