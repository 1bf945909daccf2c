"""What one figure's attacks come to.

T14: each party's effects are kept apart. A figure's serve against all the targets that answer their
conditions alike, and most targets' serve against any weapon.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

import numpy as np

from vtt.engine.special.lookup import attack_effects, fire_prohibition
from vtt.engine.special.records import Applied, about
from vtt.games.alternating.bots.attack_means import AttackMeans, Share, share_from
from vtt.games.alternating.bots.special.rule_states import OF_THE_SHOT, Part, is_on_attacks
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.damage.expected import expected_of
from vtt.games.alternating.rules.forces import BARE_HANDS, Mode
from vtt.games.alternating.rules.melee.blows import best_blows, blow_under, melee_modes
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.volley import (
    ShotConditions,
    Stance,
    carried_weapons,
    close_range,
    ranged_weapons,
    salvo_under,
    shooting,
    shot_effects,
)
from vtt.geometry.points import Floats

_FORBIDDING = frozenset([("forbid", "shoot"), ("forbid", "react")])
_CHANGING = _FORBIDDING | {
    ("characteristic", "range"),
    ("characteristic", "ammunition"),
    ("allow", "assault-chains"),
}
# The words of the effects under which a figure does not simply strike with its best weapon.
_SHARING_OUT = frozenset(
    [
        ("forbid", "strike"),
        *(("characteristic", name) for name in ("attack_limit", "bonus_attacks", "hit_rolls")),
    ]
)
# The conditions by which a target's effects may tell one weapon's attack from another's.
_PARTICULAR = frozenset([*OF_THE_SHOT, "cover"]) - {"attack", "stance", "within", "beyond", "die"}
_NO_SHARES = Share(), Share()


class Firing(NamedTuple):
    """How a unit fires. With `assault_only`, only its assault weapons and pistols do."""

    moved: bool = False
    assault_only: bool = False
    sprinted: bool = False
    stance: Stance = "action"


class Pairing(NamedTuple):
    """A unit and its target. `mine` and `theirs` are how the conditions of each one's effects come out."""

    unit: UnitSummary
    target: UnitSummary
    mine: Hashable
    theirs: Hashable


class Volleys:
    """The wounds that figures can expect to deal: by fire at each of some `inches`, and in melee."""

    def __init__(self, inches: Floats) -> None:
        self._inches, self._means = inches, AttackMeans()
        self._arms: dict[Hashable, list[tuple[int, Mode]]] = {}
        self._mine: dict[Hashable, Share] = {}
        self._theirs: dict[Hashable, Share] = {}

    def of_figure(self, view: Battle, pairing: Pairing, kind: str, firing: Firing, cover: bool) -> Floats:
        """The fire of one figure of a kind: its pistols or its other weapons, each in its best mode.

        It throws no grenades.
        """
        best: dict[tuple[bool, int], Floats] = {}
        for slot, mode in self._arms_of(view, pairing.unit, kind, firing.stance):
            if mode.type != "grenade" and (mode.is_assault_or_pistol or not firing.assault_only):
                wounds = self._of_mode(view, pairing, kind, mode, firing, cover)
                hand = mode.type == "pistol", slot
                best[hand] = np.maximum(best[hand], wounds) if hand in best else wounds
        hands: dict[bool, Floats] = {}
        for (pistol, _), wounds in best.items():
            hands[pistol] = hands[pistol] + wounds if pistol in hands else wounds
        if len(hands) > 1:
            return np.maximum(hands[True], hands[False])
        return hands.popitem()[1] if hands else np.zeros(len(self._inches))

    def _arms_of(self, view: Battle, unit: UnitSummary, kind: str, stance: Stance) -> list[tuple[int, Mode]]:
        figure = unit.kinds[kind][0]
        if not _CHANGING.isdisjoint(unit.rules.attack.words):
            return [arm[1:] for arm in ranged_weapons(view, unit.id, stance) if arm[0] == figure]
        if kind not in self._arms:
            self._arms[kind] = carried_weapons(view, figure)
        return self._arms[kind]

    def _of_mode(
        self, view: Battle, pairing: Pairing, kind: str, mode: Mode, firing: Firing, cover: bool
    ) -> Floats:
        unit, target = pairing.unit, pairing.target
        figure, mine, theirs = unit.kinds[kind][0], unit.rules.attack, target.rules.defence
        moved = firing.moved and (mode.type == "heavy" or "moved" in mine.words or "moved" in theirs.words)
        # Unless a rule minds, one salvo serves in cover and out of it.
        covered = cover or not ("cover" in mine.words or "cover" in theirs.words)
        attack = kind, mine.number, mode.id, firing.stance, moved, firing.sprinted, covered
        may_be_barred = not (_FORBIDDING.isdisjoint(mine.words) and _FORBIDDING.isdisjoint(theirs.words))
        wounds = np.zeros(len(self._inches))
        for length in sorted({mode.range, *_limits(mine, mode), *_limits(theirs, mode)}, reverse=True):
            conditions = ShotConditions(firing.stance, moved, firing.sprinted, False, covered, length)
            shot, each, close = (view, figure, mode, target.id, conditions), 0.0, -1.0
            if not (may_be_barred and _is_forbidden(*shot)):
                mine_at = _band(view, mine, mode, length)
                theirs_at = firing.stance, *_band(view, theirs, mode, length)
                shares = self._shares(view, pairing, attack, mine_at, theirs_at, partial(shot_effects, *shot))
                each = self._means.expected(
                    view, target, attack, shares, partial(salvo_under, *shot), cover=cover
                )
                close = close_range(unit.settings, mode) if mode.type == "rapid-fire" else -1
                # Those shots are doubled already.
                if any(about(share.effects, "ignore", "rapid-fire-range") for share in shares):
                    close = -1
            wounds[: int(length) + 1] = each
            wounds[: int(min(length, close)) + 1] *= 2
        return wounds

    def in_melee(self, view: Battle, pairing: Pairing, kind: str) -> float:
        """A29: the blows of one figure of a kind."""
        unit, target = pairing.unit, pairing.target
        figure, profile, _ = unit.kinds[kind]
        if not _SHARING_OUT.isdisjoint(unit.rules.attack.words | target.rules.defence.words):
            return expected_of(view, best_blows(view, figure, target.id))

        def with_mode(mode: Mode) -> float:
            def look_up() -> tuple[Applied, ...]:
                return attack_effects(view, view.wielding(figure, mode, target.id))

            attack = kind, unit.rules.attack.number, mode.id
            shares = self._shares(view, pairing, attack, None, None, look_up)
            blow = partial(blow_under, view, figure, mode, target.id)
            return self._means.expected(view, target, attack, shares, blow)

        return max(map(with_mode, melee_modes(profile) or [BARE_HANDS]))

    def _shares(
        self,
        view: Battle,
        pairing: Pairing,
        attack: Hashable,
        mine_at: Hashable,
        theirs_at: Hashable,
        look_up: Callable[[], tuple[Applied, ...]],
    ) -> tuple[Share, Share]:
        """T14: each party's effects on an attack. `mine_at` and `theirs_at` are its band, to each party."""
        defence = pairing.target.rules.defence
        if not (pairing.unit.rules.attack.number or defence.number):
            return _NO_SHARES
        particular = defence.asks or not _PARTICULAR.isdisjoint(defence.words)
        my_key = attack, mine_at, pairing.mine
        their_key = (
            pairing.target.id,
            defence.number,
            theirs_at,
            pairing.theirs,
            attack if particular else None,
        )
        mine, theirs = self._mine.get(my_key), self._theirs.get(their_key)
        if mine is None or theirs is None:
            parties: dict[bool, list[Applied]] = {True: [], False: []}
            for applied in look_up():
                parties[bool(is_on_attacks(view.vocabulary, applied.effect))].append(applied)
            mine = self._mine[my_key] = mine or share_from(parties[True])
            theirs = self._theirs[their_key] = theirs or share_from(parties[False])
        return mine, theirs


def _limits(part: Part, mode: Mode) -> list[float]:
    """The distances short of the weapon's range at which the effects of a part may change."""
    limits = [limit for limit in part.distances if limit < mode.range] if part.distances else []
    if part.halving and not part.halving.isdisjoint(("", mode.id, mode.id.partition(":")[0])):
        limits.append(mode.range / 2)
    return limits


def _band(view: Battle, part: Part, mode: Mode, length: float) -> tuple[bool, ...]:
    """Whether a shot of that length is within each distance that the part minds."""
    if not (part.distances or part.halving):
        return ()
    limits = (*part.distances, mode.range / 2) if part.halving else part.distances
    return tuple([length <= limit + view.rules.tolerance for limit in limits])


def _is_forbidden(view: Battle, figure: str, mode: Mode, target: str, conditions: ShotConditions) -> bool:
    stance, moved, sprinted, _, cover, length = conditions
    facts = {"distance": length, "half_range": (length or 0) <= mode.range / 2, "cover": cover}
    situation = shooting(
        view, figure, mode, target, stance, moved=moved or None, sprinted=sprinted or None, **facts
    )
    return fire_prohibition(view, situation) is not None
