"""What a unit's sheet says under its stat lines, the most changeable first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vtt.games.alternating.analysis.sheets import current_mode, current_profile
from vtt.games.alternating.rules.forces import NEVER, Ability, Power, Profile
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.psychic import powers_of
from vtt.games.alternating.rules.turn.muster import seats_left
from vtt.games.alternating.ui.states import states_of
from vtt.games.alternating.wording.terms import (
    effects_text,
    mode_name,
    mode_text,
    power_name,
    score_text,
    signed,
)
from vtt.ui.play.panels.notes import Note
from vtt.ui.play.special_rules.sheet_notes import rule_notes, token_notes
from vtt.wording.language import _, localised
from vtt.wording.names import Names
from vtt.wording.numbers import decimal, stated_length


def notes_of(view: Battle, names: Names, unit: str) -> Iterator[Note]:
    figures = view.survivors.get(unit) or [f.id for f in view.figures.values() if f.unit == unit]
    living = unit in view.survivors
    profiles = [
        current_profile(view, figure) if living else view.figures[figure].profile for figure in figures
    ]
    yield from _condition(view, names, unit)
    yield from token_notes(view, unit)
    yield from _transport(view, names, unit)
    yield from _traits(profiles)
    yield from _weapons(view, figures)
    yield from _powers(view, figures)
    yield from _left_to_the_players(abilities := view.units[unit].abilities)
    carried = [weapon for profile in profiles for weapon in profile.weapons]
    weapons = {mode.id: mode_name(mode) for weapon in carried for mode in weapon.modes}
    yield from rule_notes(
        view, names, unit, weapons | {weapon.id: localised(weapon.name) for weapon in carried}
    )
    if whole := [ability for ability in abilities if ability.enforced == "whole"]:
        yield Note(_("Enforced abilities, as the roster gives them"), icon="check")
        yield from (Note(localised(ability.name), localised(ability.text)) for ability in whole)


def _left_to_the_players(abilities: Sequence[Ability]) -> Iterator[Note]:
    if left := [ability for ability in abilities if ability.enforced != "whole"]:
        yield Note(_("Abilities, for the players to apply"), icon="warning")
    for ability in left:
        name, text = localised(ability.name), localised(ability.text)
        if ability.enforced == "partly":
            name = _("{name} (the rest is enforced)", name=name)
        yield Note(name, " / ".join(ability.left) or text)


def _condition(view: Battle, names: Names, unit: str) -> Iterator[Note]:
    """Notes on the unit's states, the assaults it has used and the powers that affect it."""
    states = [
        state for state in states_of(view, names, unit) if state.icon not in ("ready", "activate", "deploy")
    ]
    if states:
        yield Note(" · ".join(state.words for state in states), icon=states[0].icon)
    if unit not in view.survivors:
        return
    if (used := view.status[unit].assaults) or view.engaged(unit):
        most = view.rules_of(unit).assaults_per_turn
        yield Note(_("Assaults used: {used} of {most}", used=used, most=most), icon="strike")
    for spell in view.spells:
        if spell.target == unit and spell.caster in view.survivors:
            title = _("Under {power}", power=power_name(spell.power))
            yield Note(title, effects_text(spell.power.modifiers), "psychic")


def _transport(view: Battle, names: Names, unit: str) -> Iterator[Note]:
    if transport := view.units[unit].transport:
        seats = _("Seats left: {left} of {total}", left=seats_left(view, unit), total=transport.capacity)
        facts = [", ".join(map(names.of, view.passengers(unit)))]
        if transport.firing_points:
            facts.append(_("Firing points: {count}", count=transport.firing_points))
        facts += [_("Passengers get out on arrival")] if transport.must_disembark else []
        facts += [_("Only “{keyword}” may ride.", keyword=transport.only)] if transport.only else []
        facts += [
            _("Each “{keyword}” takes {count} seats.", keyword=keyword, count=count)
            for keyword, count in transport.bulky.items()
        ]
        yield Note(seats, " · ".join(filter(None, facts)), "embark")


def _traits(profiles: Sequence[Profile]) -> Iterator[Note]:
    traits: Counter[str] = Counter()
    for profile in profiles:
        if profile.invulnerable < NEVER:
            traits[_("Invulnerable save {score}", score=score_text(profile.invulnerable))] += 1
        if profile.ignore_wounds < NEVER:
            traits[_("Ignores wounds on {score}", score=score_text(profile.ignore_wounds))] += 1
        if profile.fly:
            traits[_("Flies")] += 1
    if traits:
        yield Note(
            " · ".join(text if n == len(profiles) else f"{text} (× {n})" for text, n in traits.items())
        )


def _weapons(view: Battle, figures: Sequence[str]) -> Iterator[Note]:
    carried = [(figure, weapon) for figure in figures for weapon in view.figures[figure].profile.weapons]
    for figure, weapon in {weapon.id: (figure, weapon) for figure, weapon in carried}.values():
        count = sum(other.id == weapon.id for _figure, other in carried)
        for printed in weapon.modes:
            mode = printed if figure in view.lost else current_mode(view, figure, printed)
            facts = [mode_text(view.setup, mode)]
            facts += [_("{amount} to hit", amount=signed(mode.to_hit))] if mode.to_hit else []
            facts += [_("{angle}° arc", angle=decimal(mode.arc, "0.#"))] if mode.arc else []
            title = localised(weapon.name) + f" × {count}" * (count > 1)
            yield Note(title + f" · {mode_name(mode)}" * (len(weapon.modes) > 1), " · ".join(facts))


def _powers(view: Battle, figures: Sequence[str]) -> Iterator[Note]:
    for figure in {view.figures[figure].profile.id: figure for figure in figures}.values():
        if (psyker := view.figures[figure].profile.psyker) is None:
            continue
        title = _("Psyker: casts {casts}, denies {denies}", casts=psyker.casts, denies=psyker.denies)
        yield Note(title, icon="psychic")
        for power in powers_of(view, figure).values():
            yield Note(power_name(power), _power_text(view, power))


def _power_text(view: Battle, power: Power) -> str:
    facts = [f"{power.charge}+", stated_length(view.setup, power.range)]
    facts += [_("friendly unit")] if power.target == "friend" else []
    return " · ".join(filter(None, [*facts, power_effect_text(power)]))


def power_effect_text(power: Power) -> str:
    """What a power does, in words."""
    wounds = [_("{amount} mortal wounds", amount=power.mortal_wounds)] if power.mortal_wounds else []
    return ", ".join(filter(None, [*wounds, effects_text(power.modifiers)])) or localised(power.text)
