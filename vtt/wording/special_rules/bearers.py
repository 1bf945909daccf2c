"""Who has a special rule, and where it comes from, in words."""

from vtt.engine.position import Position
from vtt.engine.special.records import SpecialRule
from vtt.wording.language import N_, _, localised
from vtt.wording.names import Names
from vtt.wording.terms import term

_SOURCES = {
    "army": N_("It comes with an army."),
    "scenario": N_("It comes with the scenario."),
    "terrain": N_("It comes with that kind of terrain."),
    "variant": N_("It is a house rule."),
}


def bearers_text(names: Names, rule: SpecialRule) -> str:
    """The sentences that say what the rule is given to, and which file it comes from."""
    every = (_bearer_name(names, kind, name) for kind, own in rule.given_to.items() for name in own)
    found = list(filter(None, every))
    if rule.everyone:
        given = _("Every unit has this rule.")
    elif found:
        given = _("This rule is given to: {bearers}.", bearers=", ".join(dict.fromkeys(found)))
    else:
        given = _("Nothing in this game has this rule.")
    return f"{given} {_(_SOURCES[rule.source])}"


def _bearer_name(names: Names, kind: str, name: str) -> str:
    """What a bearer is called. Empty if it is not in this game."""
    position = names.position
    match kind:
        case "sides":
            return names.side(name) if name in position.setup.side else ""
        case "units":
            return names.of(name) if name in position.units or name in position.owners else ""
        case "kinds":
            return term(name)
        case "pieces":
            return names.terrain(name) if name in position.setup.table.piece else ""
    return _equipment_name(position, kind, name)


def _equipment_name(position: Position, kind: str, name: str) -> str:
    """The name of a profile or a weapon, which may be written SIDE/ID, or WEAPON:MODE."""
    side, _slash, own = name.rpartition("/")
    profiles = [figure.profile for figure in position.figures.values() if side in ("", figure.side)]
    things = profiles if kind == "profiles" else [w for p in profiles for w in getattr(p, "weapons", ())]
    return next((localised(thing.name) or own for thing in things if thing.id == own.partition(":")[0]), "")
