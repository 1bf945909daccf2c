"""Building the weapons, powers and profiles of the alternating game."""

from dataclasses import replace

from vtt.engine.amounts import NONE, ONE
from vtt.engine.terrain import MILLIMETRES
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import Keys, unknown
from vtt.games.alternating.files.forms import (
    ArmouryForm,
    ModeForm,
    PowerForm,
    ProfileForm,
    UnitForm,
    WeaponForm,
)
from vtt.games.alternating.rules.forces import SMITE, Bracket, Mode, Power, Profile, Psyker, Weapon
from vtt.wording.language import N_, _

_AS_WRITTEN = (
    "move", "ws", "bs", "strength", "toughness", "wounds", "attacks", "leadership", "save",
    "invulnerable", "ignore_wounds", "fly",
)  # fmt: skip


def build_profiles(form: ArmouryForm, findings: ProblemCollector) -> dict[str, Profile]:
    """The profiles by id, with their weapons and powers.

    Each goes through `fielded` once its unit is known.
    """
    weapons = {name: _weapon(name, weapon, findings) for name, weapon in form.weapons.items()}
    powers = {name: _power(name, power, findings) for name, power in form.powers.items()}
    profiles = {}
    for name, profile in form.profiles.items():
        keys: Keys = ["profiles", name]
        for index, weapon in enumerate(profile.weapons):
            if weapon not in weapons:
                cause = unknown(N_("Unknown weapon “{name}”."), weapon, list(weapons))
                findings.add([*keys, "weapons", index], cause)
        profiles[name] = Profile(
            id=name,
            name=profile.name or name,
            base=profile.base.base(MILLIMETRES["in"]),
            glyph=profile.glyph or "",
            keywords=tuple(profile.keywords),
            height=profile.height,
            weapons=tuple(weapons[weapon] for weapon in profile.weapons if weapon in weapons),
            psyker=_psyker(profile, powers, keys, findings),
            damage_table=_damage_table(profile, keys, findings),
            **{key: getattr(profile, key) for key in _AS_WRITTEN},
        )
    return profiles


def _weapon(name: str, form: WeaponForm, findings: ProblemCollector) -> Weapon:
    modes = []
    for suffix, given in (form.modes or {"": ModeForm()}).items():
        keys: Keys = ["weapons", name, "modes", suffix] if form.modes else ["weapons", name]
        mode = form.model_copy(update={key: getattr(given, key) for key in given.model_fields_set})
        if mode.type is None:
            findings.add([*keys, "type"], _("This key is required."))
            continue
        _check_mode(mode, keys, findings)
        several, melee = len(form.modes) > 1, mode.type == "melee"
        modes.append(
            Mode(
                id=f"{name}:{suffix}" if several else name,
                name=given.name or (suffix if several else form.name or name),
                type=mode.type,
                range=0.0 if melee else mode.range,
                shots=ONE if melee else mode.shots,
                **mode.strength._asdict(),
                **{key: getattr(mode, key) for key in ("ap", "damage", "to_hit", "arc")},
            )
        )
    return Weapon(id=name, name=form.name or name, modes=tuple(modes))


def _check_mode(mode: ModeForm, keys: Keys, findings: ProblemCollector) -> None:
    if mode.type != "melee":
        if not mode.range:
            findings.add([*keys, "range"], _("A weapon that shoots needs a range above 0."))
        if mode.shots == NONE:
            findings.add([*keys, "shots"], _("A weapon that shoots needs at least one shot."))
        return
    # Some write the inch within which blows are struck, which is harmless.
    if mode.range > 1:
        findings.add([*keys, "range"], _("A melee weapon has no range: leave this out."))
    if mode.shots not in (NONE, ONE):
        findings.add([*keys, "shots"], _("A melee weapon has no shots: it uses the figure’s “attacks”."))


def _power(name: str, form: PowerForm, findings: ProblemCollector) -> Power:
    modifiers = {stat: change for stat, change in form.modifiers or () if change}
    if name == SMITE:
        cause = _("Every psyker knows smite already. Change it with the “smite_” settings of “rules”.")
        findings.add(["powers", name], cause)
    elif not modifiers and form.mortal_wounds in (None, NONE) and not form.text:
        findings.add(["powers", name], _("A power needs “mortal_wounds”, “modifiers” or a “text”."))
    own = {
        "name": form.name or name,
        "modifiers": modifiers,
        "keyword": form.keyword or "",
        "text": form.text or "",
    }
    return Power(id=name, **{**dict(form), **own})


def _psyker(
    form: ProfileForm, powers: dict[str, Power], keys: Keys, findings: ProblemCollector
) -> Psyker | None:
    if form.psyker is None:
        return None
    for index, name in enumerate(form.psyker.powers):
        if name != SMITE and name not in powers:
            cause = unknown(N_("Unknown power “{name}”."), name, [SMITE, *powers])
            findings.add([*keys, "psyker", "powers", index], cause)
    known = tuple(powers[name] for name in dict.fromkeys(form.psyker.powers) if name in powers)
    return Psyker(casts=form.psyker.casts, denies=form.psyker.denies, powers=known)


def _damage_table(form: ProfileForm, keys: Keys, findings: ProblemCollector) -> tuple[Bracket, ...]:
    for index, row in enumerate(form.damage_table):
        place: Keys = [*keys, "damage_table", index, "wounds"]
        if row.wounds > form.wounds:
            findings.add(place, _("This is more than the profile’s {wounds} Wounds.", wounds=form.wounds))
        elif any(row.wounds == earlier.wounds for earlier in form.damage_table[:index]):
            findings.add(place, _("An earlier row is for the same number of wounds left."))
    return tuple(Bracket(**dict(row)) for row in sorted(form.damage_table, key=lambda row: -row.wounds))


def fielded(profile: Profile, unit: UnitForm) -> Profile:
    """The profile as a figure of `unit` has it: one profile may serve units of different types."""
    return replace(profile, vehicle=unit.type == "vehicle", glyph=profile.glyph or _glyph(profile, unit))


def _glyph(profile: Profile, unit: UnitForm) -> str:
    """The glyph that best suits a profile that names none."""
    types = {mode.type for weapon in profile.weapons for mode in weapon.modes}
    words = {word.lower() for word in (*unit.keywords, *profile.keywords)}
    if unit.type == "vehicle":
        guesses = {
            "drop-pod": bool(unit.transport and unit.transport.must_disembark),
            "skimmer": profile.fly,
            "carrier": bool(unit.transport),
            "walker": profile.base.shape == "round" or "melee" in types,
            "buggy": profile.wounds < 8,
            "battle-tank": True,
        }
    else:
        guesses = {
            # A roster gives a drone the keywords of those that it goes with.
            "drone": "drone" in profile.id.split("-"),
            "monster": unit.type == "monster",
            "psyker": bool(profile.psyker),
            "champion": unit.character,
            "swarm": "swarm" in words,
            "bike": not words.isdisjoint(("biker", "cavalry")),
            "suit": not words.isdisjoint(("battlesuit", "terminator", "centurion", "mk x gravis")),
            "jump": profile.fly,
            "claw": "beast" in words or (types <= {"melee"} and not words.isdisjoint(("daemon", "tyranids"))),
            "heavy-trooper": "heavy" in types,
            "blade": "melee" in types and types <= {"melee", "pistol", "grenade"},
            "trooper": True,
        }
    return next(glyph for glyph, fits in guesses.items() if fits)
