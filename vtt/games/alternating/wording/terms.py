"""The players' words for this game's codes, weapons and powers."""

from collections.abc import Mapping

from vtt.engine.amounts import NONE
from vtt.engine.setup import Setup
from vtt.games.alternating.rules.forces import NEVER, SMITE, Mode, Power, Stat
from vtt.wording.language import N_, _, localised
from vtt.wording.numbers import decimal, stated_length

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
    """The players' word for one of this game's codes."""
    return _(TERMS[code])


def signed(amount: int) -> str:
    """A number with its sign, as in "+1" or "−2"."""
    return f"{amount:+d}".replace("-", "−")


def score_text(needs: int) -> str:
    """The score that a die needs, as in "3+", or a dash if none will do."""
    return f"{max(needs, 2)}+" if needs < NEVER else "–"


def points_text(points: float) -> str:
    return _("{points} pts", points=decimal(points, "0.#"))


def mode_name(mode: Mode) -> str:
    """The name of a weapon's mode, or "Bare hands"."""
    return localised(mode.name) or _("Bare hands")


def power_name(power: Power) -> str:
    return _("Smite") if power.id == SMITE else localised(power.name)


def strength_text(mode: Mode) -> str:
    """A weapon's Strength as a datasheet writes it: "5", "user", "+1" or "×2"."""
    if not mode.times:
        return str(mode.strength)
    times = f"×{mode.times}" if mode.times > 1 else ""
    plus = f"+{mode.strength}" if mode.strength != NONE else ""
    return times + plus or _("user")


def mode_text(setup: Setup, mode: Mode) -> str:
    """A weapon's whole profile, on one line."""
    kind = (
        word(mode.type)
        if mode.type == "melee"
        else f"{stated_length(setup, mode.range)} {word(mode.type)} {mode.shots}"
    )
    values = {"strength": strength_text(mode), "ap": signed(mode.ap) if mode.ap else 0, "damage": mode.damage}
    return " · ".join([kind, _("S {strength} · AP {ap} · D {damage}", **values)])


def effects_text(modifiers: Mapping[Stat, int]) -> str:
    """What a power changes, as in "+1 to hit, −1 Move"."""
    return ", ".join(_(_STATS[stat], amount=signed(amount)) for stat, amount in modifiers.items())
