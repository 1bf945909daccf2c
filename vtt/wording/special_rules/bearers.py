"""Who has a special rule, and where it comes from, in words."""

from vtt.engine.position import Position
from vtt.engine.special.records import SpecialRule
from vtt.wording.language import N_, _, localised
from vtt.wording.names import Names
from vtt.wording.terms import term

_SOURCES = {
    "army": N_("It comes with an army."),
    "scenario": N_("It comes with the scenario."),
    "variant": N_("It is a house rule."),
}


def bearers_text(names: Names, rule: SpecialRule) -> str:
    """The sentences that say what the rule is given to, and which file it comes from."""
    found = [_bearer_name(names, kind, name) for kind, own in rule.given_to.items() for name in own]
    if rule.everyone:
        given = _("Every unit has this rule.")
    elif found:
        given = _("This rule is given to: {bearers}.", bearers=", ".join(dict.fromkeys(found)))
    else:
        given = _("Nothing in this game has this rule.")
    return f"{given} {_(_SOURCES[rule.source])}"


def _bearer_name(names: Names, kind: str, name: str) -> str:
    match kind:
        case "sides":
            return names.side(name) if name in names.position.setup.side else name
        case "units":
            return names.of(name)
        case "kinds":
            return term(name)
        case "pieces":
            return names.terrain(name)
    return _equipment_name(names.position, kind, name)


def _equipment_name(position: Position, kind: str, name: str) -> str:
    """The name of a profile or a weapon, which may be written SIDE/ID, or WEAPON:MODE."""
    side, _slash, own = name.rpartition("/")
    profiles = [figure.profile for figure in position.figures.values() if side in ("", figure.side)]
    things = profiles if kind == "profiles" else [w for p in profiles for w in getattr(p, "weapons", ())]
    return next((localised(thing.name) for thing in things if thing.id == own.partition(":")[0]), "") or own
