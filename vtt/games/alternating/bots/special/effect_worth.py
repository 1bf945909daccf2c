"""T14: what a standing effect is worth to a unit, found by giving it the effect and asking the rules."""

from vtt.engine.special.conditions import side_of
from vtt.engine.special.lookup import allows, ignores, prohibition
from vtt.engine.special.records import Effect, Situation, Token, subject_of
from vtt.engine.special.tokens import with_tokens
from vtt.games.alternating.bots.estimate_cache import EstimateCache
from vtt.games.alternating.bots.special.rule_states import OF_THE_SHEET, OF_THE_SHOT, asks_of, is_on_attacks
from vtt.games.alternating.rules.damage.expected import expected_of, expected_wounds
from vtt.games.alternating.rules.forces import Power
from vtt.games.alternating.rules.melee.blows import best_blows
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.volley import ShotConditions, aimed_salvo, ranged_weapons
from vtt.games.alternating.rules.totals import (
    casting_test,
    charge_test,
    denial_test,
    distance_roll,
    flee_test,
    morale_test,
)

# Of a unit's worth: what it deals in a turn, and what it suffers.
_DEALT, _SUFFERED = 0.3, 0.2
# Of a unit's worth: a permission, and a prohibition.
_ALLOWED, _FORBIDDEN = 0.03, 0.06
# A guard loses what he saves another, but is meant to be the cheaper.
_GUARDED = 0.05
# Ordinary scores, for a charge and for a power.
_CHARGE, _POWER = 7, 6
_ORDINARY_POWER = Power(id="", name="", charge=_POWER, range=0)


def share_of(cache: EstimateCache, unit_id: str, effect: Effect) -> float:
    """What the effect is worth for a turn, as a share of the unit's worth. A harmful one is negative.

    One that turns on how the game stands is taken to hold half the time.
    """
    muster = cache.muster
    figure = _typical(muster, unit_id)
    key = side_of(muster, unit_id), muster.figures[figure].profile.id, muster.units[unit_id].keywords
    if (own := (key, repr(effect))) not in cache.shares:
        # Units of one profile share the answer, so it must not depend on which of them asked.
        unit_id = next(u for u in muster.units if _is_like(muster, u, unit_id))
        steady = all(ask.key in (*OF_THE_SHOT, *OF_THE_SHEET) for _, ask in asks_of(effect))
        dropped = ("for", "uses", "per", *(() if steady else ("if", "unless")))
        bare = {k: v for k, v in effect.items() if k not in dropped}
        gain = _gain(cache, with_tokens(muster, unit_id, [Token("", effect=bare)]), unit_id, bare)
        cache.shares[own] = gain if steady else gain / 2
    return cache.shares[own]


def _is_like(muster: Battle, unit_id: str, other: str) -> bool:
    first, second = (
        (muster.units[u].side, muster.units[u].keywords, muster.figures[_typical(muster, u)].profile.id)
        for u in (unit_id, other)
    )
    return first == second


def _typical(view: Battle, unit_id: str) -> str:
    """One of the unit's ordinary figures: leaders and specialists are listed at the ends."""
    figures = view.survivors[unit_id]
    return figures[len(figures) // 2]


def _gain(cache: EstimateCache, given: Battle, unit_id: str, effect: Effect) -> float:
    muster, subject = cache.muster, subject_of(effect)
    if "intercept" in effect:
        return _GUARDED
    gain, attacking = 0.0, is_on_attacks(muster.vocabulary, effect)
    if attacking is None or subject == ("characteristic", "range"):
        gain += _aptitude(given, unit_id) - _aptitude(muster, unit_id)
    foes = sorted(
        (unit for unit in muster.survivors if side_of(muster, unit) != side_of(muster, unit_id)),
        key=lambda unit: muster.figures[_typical(muster, unit)].profile.toughness,
    )
    # A soft foe in cover, and a hard one in the open.
    samples = [(foes[len(foes) // 4], True), (foes[-1 - len(foes) // 4], False)] if foes else []
    for mine in (True, False):
        if attacking == mine or (subject and subject[0] == "setting"):
            bouts = [(unit_id, foe, cover) if mine else (foe, unit_id, cover) for foe, cover in samples]
            if (key := tuple(bouts)) not in cache.shares:
                cache.shares[key] = sum(_output(muster, *bout) for bout in bouts)
            before, after = cache.shares[key], sum(_output(given, *bout) for bout in bouts)
            gain += min((after - before) / before, 2) * (_DEALT if mine else -_SUFFERED) if before else 0
    return gain


def _output(view: Battle, unit_id: str, target: str, cover: bool) -> float:
    """The wounds that one of its figures deals with its best gun, and with its rarer blows."""
    figure = _typical(view, unit_id)
    conditions = ShotConditions(moved=cover, close=cover, cover=cover)
    shots = [
        expected_wounds(view, aimed_salvo(view, figure, mode, target, conditions))
        for name, _, mode in ranged_weapons(view, unit_id)
        if name == figure and mode.type != "grenade"
    ]
    return max(shots, default=0) + expected_of(view, best_blows(view, figure, target)) / 2


def _aptitude(view: Battle, unit_id: str) -> float:
    """`readiness`, with what the estimates would count for a unit on the table: its charge and its reach."""
    reach = max((mode.range for *_, mode in ranged_weapons(view, unit_id)), default=0)
    return readiness(view, unit_id) + 0.15 * charge_test(view, _CHARGE, unit_id).chance + 0.003 * reach


def readiness(view: Battle, unit_id: str) -> float:
    """How fit the unit is for all but its attacks, as a share of its worth. Only a difference means much."""
    figures, vocabulary, situation = view.survivors[unit_id], view.vocabulary, Situation(unit_id)
    total = 0.015 * view.move_of(figures[-1]) + 0.008 * distance_roll(view, "sprint", unit_id).mean
    total += 0.02 * flee_test(view, unit_id).chance
    if len(figures) > 1:
        total += (
            0.15 * morale_test(view, unit_id, view.status[unit_id].losses or len(figures) // 2 + 1).chance
        )
    if any(view.figures[name].profile.psyker for name in figures):
        total += 0.4 * casting_test(view, unit_id, _ORDINARY_POWER).chance
        total += 0.1 * denial_test(view, unit_id, _POWER).chance
    if view.has_special_rules:
        total += _ALLOWED * sum(allows(view, unit_id, permission) for permission in vocabulary.permissions)
        spared = (name for name, role in vocabulary.ignorable.items() if not role)
        total += _ALLOWED * sum(ignores(view, name, situation) for name in spared)
        orders = (order for order in vocabulary.forbiddable if order not in ("shoot", "react", "strike"))
        total -= _FORBIDDEN * sum(bool(prohibition(view, order, situation)) for order in orders)
    return total
