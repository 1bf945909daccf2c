"""The players' words for this game's codes, weapons and powers."""

from collections.abc import Mapping

from vtt.engine.setup import Setup
from vtt.games.alternating.rules.amounts import NONE
from vtt.games.alternating.rules.forces import NEVER, SMITE, Mode, Power, Stat
from vtt.wording.language import N_, _, spoken
from vtt.wording.numbers import decimal, stated

TERMS = {
    "move": N_("move"),
    "shoot": N_("shoot"),
    "sprint": N_("sprint"),
    "charge": N_("charge"),
    "strike": N_("strike"),
    "flee": N_("flee"),
    "alert": N_("alert"),
    "edge": N_("own table edge"),
    "deep-strike": N_("deep strike"),
    "outflank": N_("outflank"),
    "assault": N_("assault"),
    "heavy": N_("heavy"),
    "rapid-fire": N_("rapid fire"),
    "grenade": N_("grenade"),
    "pistol": N_("pistol"),
    "melee": N_("melee"),
    "infantry": N_("infantry"),
    "vehicle": N_("vehicle"),
    "monster": N_("monster"),
    "weapon": N_("weapon"),
    "power": N_("power"),
    "cover": N_("cover"),
    "activation": N_("choice of unit"),
    "charge-move": N_("charge move"),
    "flight": N_("flight"),
    "pile-in": N_("pile-in"),
    "consolidation": N_("consolidation"),
    "blows": N_("choice of opponent"),
    "denial": N_("denial"),
    "bail-out": N_("leaving the wreck"),
}
_STATS: Mapping[Stat, str] = {
    "move": N_("{amount} Move"),
    "hit": N_("{amount} to hit"),
    "wound": N_("{amount} to wound"),
    "save": N_("{amount} to save"),
    "strength": N_("{amount} Strength"),
    "toughness": N_("{amount} Toughness"),
    "attacks": N_("{amount} Attacks"),
    "leadership": N_("{amount} Leadership"),
}


def word(code: str) -> str:
    return _(TERMS[code])


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


def score_text(needs: int) -> str:
    return f"{max(needs, 2)}+" if needs < NEVER else "–"


def points_text(points: float) -> str:
    return _("{points} pts", points=decimal(points, "0.#"))


def mode_name(mode: Mode) -> str:
    return spoken(mode.name) or _("Bare hands")


def power_name(power: Power) -> str:
    return _("Smite") if power.id == SMITE else spoken(power.name)


def strength_text(mode: Mode) -> str:
    if not mode.times:
        return str(mode.strength)
    parts = [f"×{mode.times}"] * (mode.times > 1) + [f"+{mode.strength}"] * (mode.strength != NONE)
    return "".join(parts) or _("user")


def mode_text(setup: Setup, mode: Mode) -> str:
    """Its whole profile, on one line."""
    kind = (
        word(mode.type)
        if mode.type == "melee"
        else f"{stated(setup, mode.range)} {word(mode.type)} {mode.shots}"
    )
    values = {"strength": strength_text(mode), "ap": signed(mode.ap) if mode.ap else 0, "damage": mode.damage}
    return " · ".join([kind, _("S {strength} · AP {ap} · D {damage}", **values)])


def effects_text(modifiers: Mapping[Stat, int]) -> str:
    return ", ".join(_(_STATS[stat], amount=signed(amount)) for stat, amount in modifiers.items())
