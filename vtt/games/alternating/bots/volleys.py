"""What one figure's attacks come to. The rules are asked in stages, since most attacks share some."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vtt.engine.special.lookup import fire_prohibition
from vtt.engine.special.records import Applied, Effect, subject_of
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.damage.expected import die_yields, expected_wounds
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import Wounds, damage_chances
from vtt.games.alternating.rules.forces import Mode
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.volley import (
    ShotConditions,
    Stance,
    aimed_salvo,
    carried_weapons,
    close_range,
    ranged_weapons,
    shooting,
)
from vtt.geometry.points import Floats

_FORBIDDING = frozenset([("forbid", "shoot"), ("forbid", "react")])
_CHANGING = _FORBIDDING | {("characteristic", "range"), ("allow", "assault-chains")}
# T14: the subjects that count before a die is rolled to hit, and those that count once it has wounded.
_BEFORE = ("shots", "attacks", "bonus_attacks", "attack_limit", "bs", "ws", "cover", "heavy", "sprint")
_AFTER = ("save", "invulnerable", "armour", "ignore", "ignore_wounds", "ignore-wounds", "damage", "")


class Firing(NamedTuple):
    """How a unit fires. With `assault_only`, only its assault weapons and pistols do."""

    moved: bool = False
    assault_only: bool = False
    sprinted: bool = False
    stance: Stance = "action"


class Volleys:
    """The wounds that figures can expect to deal, at each of some `inches`."""

    def __init__(self, inches: Floats) -> None:
        self._inches = inches
        self._salvos: dict[Hashable, Salvo | None] = {}
        self._yields: dict[Hashable, list[tuple[Wounds, float]]] = {}
        self._losses: dict[Hashable, float] = {}
        # Each effect is kept, so that no other takes its id.
        self._effects: dict[int, tuple[Effect, str, str]] = {}

    def of_figure(
        self,
        view: Battle,
        unit: UnitSummary,
        kind: str,
        target: UnitSummary,
        firing: Firing,
        cover: bool,
        key: Hashable,
    ) -> Floats:
        """The fire of one figure of a kind: its pistols or its other weapons, each in its best mode.

        It throws no grenades. `key` says all that it depends on, but for `firing` and `cover`.
        """
        figure, words = unit.kinds[kind][0], unit.rules.attack.words | target.rules.defence.words
        arms = carried_weapons(view, figure)
        if arms and not _CHANGING.isdisjoint(unit.rules.attack.words):
            arms = [arm[1:] for arm in ranged_weapons(view, unit.id, firing.stance) if arm[0] == figure]
        # Unless a rule minds, one salvo serves in cover and out of it.
        minds_cover = "cover" in words
        best: dict[tuple[bool, int], Floats] = {}
        for slot, mode in arms:
            if mode.type == "grenade" or (firing.assault_only and not mode.is_assault_or_pistol):
                continue
            wounds, close = np.zeros(len(self._inches)), close_range(unit.settings, mode)
            moved = firing.moved and (mode.type == "heavy" or "moved" in words)
            last, each = None, 0.0
            ends = set(_band_ends(unit, target, mode))
            for length in sorted(
                {*ends, min(close, mode.range)} if mode.type == "rapid-fire" else ends, reverse=True
            ):
                asked = min(end for end in ends if end >= length)
                conditions = ShotConditions(
                    firing.stance, moved, firing.sprinted, False, cover or not minds_cover, asked
                )
                if (own := (key, mode.id, conditions)) not in self._salvos:
                    barred = not _FORBIDDING.isdisjoint(words) and _is_forbidden(
                        view, figure, mode, target.id, conditions
                    )
                    self._salvos[own] = (
                        None if barred else aimed_salvo(view, figure, mode, target.id, conditions)
                    )
                if (salvo := self._salvos[own]) is not last:
                    last, each = salvo, self.expected(view, unit, target, salvo, cover) if salvo else 0
                wounds[self._inches <= length] = each * (
                    2 if mode.type == "rapid-fire" and length <= close else 1
                )
            hand = mode.type == "pistol", slot
            best[hand] = np.maximum(best[hand], wounds) if hand in best else wounds
        hands = np.zeros((2, len(self._inches)))
        for (pistol, _), wounds in best.items():
            hands[int(pistol)] += wounds
        return np.asarray(hands.max(axis=0))

    def expected(
        self, view: Battle, unit: UnitSummary, target: UnitSummary, salvo: Salvo, cover: bool = False
    ) -> float:
        """`expected_wounds`. The salvo's cover counts only if the target has `cover`."""
        cover = cover and salvo.cover
        dice, dice_key, saves, saves_key = (
            list[Applied](),
            list[Hashable](),
            list[Applied](),
            list[Hashable](),
        )
        for applied in salvo.effects:
            if "mortal_wounds" in applied.effect:
                # The rules against those are looked up afresh, and so are not in the salvo.
                return expected_wounds(view, replace(salvo, cover=cover))
            _, text, subject = self._effects.get(id(applied.effect)) or self._read(applied.effect)
            if subject not in _BEFORE:
                (saves if subject in _AFTER else dice).append(applied)
                (saves_key if subject in _AFTER else dice_key).append(
                    (text, applied.profile, not applied.guard)
                )
        tough = target.mix_key if ("characteristic", "toughness") in target.rules.defence.words else ""
        mode = salvo.mode
        weapon = (
            mode.strength,
            mode.times,
            mode.ap,
            mode.damage,
            salvo.own,
            salvo.skill,
            *salvo.modifiers.items(),
        )
        if (key := (weapon, unit.spells, target.toughness, tough, *dice_key)) not in self._yields:
            self._yields[key] = list(_yields(view, replace(salvo, effects=tuple(dice))))
        total = 0.0
        for wound, count in self._yields[key]:
            own = target.save_key, wound.ap, wound.damage, cover, repr(wound.effects), *saves_key
            if own not in self._losses:
                figure = view.survivors[target.id][-1]
                dealt, most = (
                    wound._replace(cover=cover, effects=(*saves, *wound.effects)),
                    view.figures[figure].profile.wounds,
                )
                self._losses[own] = sum(
                    share * min(lost, most) for lost, share in enumerate(damage_chances(view, dealt, figure))
                )
            total += count * self._losses[own]
        return salvo.mean_dice * total

    def _read(self, effect: Effect) -> tuple[Effect, str, str]:
        _, subject = subject_of(effect) or ("", "")
        return self._effects.setdefault(id(effect), (effect, repr(effect), subject))


def _yields(view: Battle, salvo: Salvo) -> Iterator[tuple[Wounds, float]]:
    """Each kind of wound, with only the effects that its die adds; and how many of them one die comes to."""
    for chance, kinds, spread in die_yields(view, salvo):
        for index, kind in enumerate(kinds):
            if count := sum(share * counts[index] for counts, share in spread.items()):
                added = (applied._replace(rule="") for applied in kind.effects[len(salvo.effects) :])
                yield kind._replace(effects=tuple(added)), chance * count


def _band_ends(unit: UnitSummary, target: UnitSummary, mode: Mode) -> Iterator[float]:
    """The far end of each stretch of the weapon's range over which the same effects hold."""
    yield mode.range
    for part in (unit.rules.attack, target.rules.defence):
        yield from (limit for limit in part.distances if limit < mode.range)
        if part.halving and not part.halving.isdisjoint(("", mode.id, mode.id.partition(":")[0])):
            yield mode.range / 2


def _is_forbidden(view: Battle, figure: str, mode: Mode, target: str, conditions: ShotConditions) -> bool:
    stance, moved, sprinted, _, cover, length = conditions
    facts = {"distance": length, "half_range": (length or 0) <= mode.range / 2, "cover": cover}
    situation = shooting(
        view, figure, mode, target, stance, moved=moved or None, sprinted=sprinted or None, **facts
    )
    return fire_prohibition(view, situation) is not None
