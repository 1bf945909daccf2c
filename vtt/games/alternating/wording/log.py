"""The sentences for this game's events. The past tense suits a unit's name, singular or plural."""

from collections.abc import Mapping
from typing import Any

from vtt.games.alternating.rules.forces import SMITE
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.wording.terms import effects_text, power_name
from vtt.wording.language import N_, _, ngettext
from vtt.wording.names import Names
from vtt.wording.numbers import measured_length
from vtt.wording.table_log import lost_text

_PLAIN = {
    "passes": N_("{unit} passed: its remaining units are inert this turn"),
    "taken-back": N_("{unit} did nothing, and may still be activated"),
    "coordinates": N_("{unit} gave a coordination order"),
    "order-lapses": N_("{unit} lost the coordination order"),
    "breaks-formation": N_("{unit}: now out of formation with the other parts"),
    "left-behind": N_("{unit} stayed behind, and may still be activated"),
    "alert": N_("{unit} went on alert"),
    "alert-ends": N_("{unit}: no longer on alert"),
    "no-shot": N_("{unit} had no shot"),
    "charges": N_("{unit} declared a charge at {target}"),
    "charge-fails": N_("{unit} failed the charge"),
    "stands": N_("{unit} did not get away"),
    "strikes": N_("{unit} struck at {target}"),
    "overwhelmed": N_("{unit} could not strike: overwhelmed"),
    "casts": N_("{unit} tried {power} on {target}"),
    "denied": N_("{unit} denied {power}"),
    "perils": N_("{unit} rolled a double: perils of the warp"),
}
# The events that one of their values tells apart: its key, and the sentence for each.
_VARIED: Mapping[str, tuple[str, Mapping[Any, str]]] = {
    "activated": (
        "forced",
        {False: N_("{unit} activated"), True: N_("{unit} activated: a melee must be fought")},
    ),
    "advances": (
        "gait",
        {
            "move": N_("{unit} moved {length}"),
            "sprint": N_("{unit} sprinted {length}"),
            "charge": N_("{unit} charged {length}"),
            "flight": N_("{unit} fled {length}"),
            "pile-in": N_("{unit} piled in {length}"),
            "consolidation": N_("{unit} consolidated {length}"),
        },
    ),
    "fires": (
        "cause",
        {
            "fire": N_("{unit} fired at {target}"),
            "alert": N_("{unit} fired from alert at {target}"),
            "overwatch": N_("{unit} fired overwatch at {target}"),
        },
    ),
    "assault": (
        "riposte",
        {
            False: N_("{unit} attacked: assault {number} of {most}"),
            True: N_("{unit} riposted: assault {number} of {most}"),
        },
    ),
    "arrives": (
        "reserve",
        {
            "edge": N_("{unit} arrived from reserve"),
            "deep-strike": N_("{unit} arrived by deep strike"),
            "outflank": N_("{unit} arrived on the flank"),
        },
    ),
    # The other rolls belong to the line before.
    "roll": (
        "purpose",
        {
            "sprint": N_("{unit} rolled to sprint"),
            "charge": N_("{unit} rolled to charge"),
            "flee": N_("{unit} tried to flee"),
            "deny": N_("{unit} tried to deny the power"),
            "morale": N_("{unit} tested morale"),
            "guard": N_("{unit}: a guard tried to step in"),
        },
    ),
}
_LOSSES = {
    "morale": N_("{loss} to morale"),
    "wreck": N_("{loss} in the wreck"),
    "perils": N_("{loss} to perils of the warp"),
    "never-arrived": N_("{loss}: still in reserve at the end"),
    "no-room": N_("{loss}: no room on the table"),
}


def battle_words(position: Battle, kind: str, values: Mapping[str, Any], names: Names) -> dict[str, Any]:
    """The blanks that this game adds to the shared ones."""
    words: dict[str, Any] = {"most": values.get("most", position.rules.assaults_per_turn)}
    words |= {key: names.of(values[key]) for key in ("figure", "transport") if values.get(key)}
    for one, many in (("unit", "units"), ("target", "targets")):
        if many in values:
            words[one] = ", ".join(map(names.of, values[many]))
    if "length" in values:
        words["length"] = measured_length(position.setup, values["length"])
    if "power" in values:
        side = position.units[values["unit"]].side
        caster = position.setup.opponent(side) if kind == "denied" else side
        words["power"] = _power(position, caster, values["power"])
    return words


def _power(position: Battle, side: str, name: str) -> str:
    """The name of one of the side's powers. The other army may have another under the same id."""
    psykers = filter(
        None, (figure.profile.psyker for figure in position.figures.values() if figure.side == side)
    )
    known = (power_name(power) for psyker in psykers for power in psyker.powers if power.id == name)
    return next(known, _("Smite") if name == SMITE else name)


def sentence(position: Battle, kind: str, values: Mapping[str, Any], words: dict[str, Any]) -> str:
    """The sentence for one of this game's events. Empty if the table rules word it, or it needs no words."""
    match kind:
        case "initiative" if len(set(values["rolls"].values())) == 1:
            return _("{unit} took the initiative on a tie", **words)
        case "initiative":
            return _("{unit} took the initiative", **words)
        case "manifests" if values["modifiers"]:
            effects = effects_text(values["modifiers"])
            return _("{unit} cast {power} on {target}: {effects}", **words, effects=effects)
        case "manifests":
            return _("{unit} cast {power}", **words)
        case "wounded":
            return _wounded(position, values, words)
        case "healed":
            return ngettext(
                "{unit} regained {count} wound", "{unit} regained {count} wounds", values["wounds"], **words
            )
        case "lost" if values["cause"] in _LOSSES:
            return _(_LOSSES[values["cause"]], loss=lost_text(len(values["figures"]), words["unit"]))
    key, messages = _VARIED.get(kind, ("", {}))
    message = _PLAIN.get(kind) or messages.get(values.get(key))
    return _(message, **words) if message else ""


def _wounded(position: Battle, values: Mapping[str, Any], words: dict[str, Any]) -> str:
    alone = sum(figure.unit == values["unit"] for figure in position.figures.values()) == 1
    who = words["unit"] if alone else f"{words['unit']} ({words['figure']})"
    return ngettext(
        "{who} lost {count} wound: {left} of {full} left",
        "{who} lost {count} wounds: {left} of {full} left",
        values["wounds"],
        who=who,
        left=values["left"],
        full=position.figures[values["figure"]].profile.wounds,
    )
