"""A29: who strikes whom, and with what."""

from dataclasses import dataclass, replace
from functools import partial

from vtt.engine.amounts import NONE, Amount
from vtt.engine.events import Refusal
from vtt.engine.orders import Order
from vtt.engine.special.lookup import attack_effects, number_under, prohibition
from vtt.engine.special.records import Applied, Situation, about
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.games.alternating.rules.damage.attacks import Attack
from vtt.games.alternating.rules.damage.expected import expected_of, expected_wounds
from vtt.games.alternating.rules.damage.salvos import Salvo, merged
from vtt.games.alternating.rules.forces import Mode, Profile
from vtt.games.alternating.rules.orders import Strike
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY
from vtt.geometry.bases import within

BARE_HANDS = Mode(id="bare-hands", name="", type="melee")


def within_reach(position: Battle, unit: str) -> dict[str, list[str]]:
    """For each figure that fights, the enemy units within 1" of it, or of a friend within 1" of it."""
    figures, reach = position.standing[unit], position.rules.engagement + position.rules.tolerance
    front = {
        name: [
            foe
            for foe in position.opponents(unit)
            if any(within(base, enemy, reach) for enemy in position.standing[foe].values())
        ]
        for name, base in figures.items()
    }
    foes = {
        name: [
            foe
            for other in figures
            if front[other] and within(base, figures[other], reach)
            for foe in front[other]
        ]
        for name, base in figures.items()
    }
    return {name: list(dict.fromkeys([*front[name], *found])) for name, found in foes.items() if found}


def melee_modes(profile: Profile) -> list[Mode]:
    """The melee weapons on a figure's sheet."""
    return [mode for weapon in profile.weapons for mode in weapon.modes if mode.type == "melee"]


def _blow(position: Battle, figure: str, mode: Mode, target: str) -> Salvo:
    """All the figure's attacks, made with one weapon."""
    effects = (
        attack_effects(position, position.wielding(figure, mode, target))
        if position.has_special_rules
        else ()
    )
    return blow_under(position, figure, mode, target, effects)


def blow_under(position: Battle, figure: str, mode: Mode, target: str, effects: tuple[Applied, ...]) -> Salvo:
    """All the figure's attacks with one weapon, under effects that have been looked up already."""
    profile, unit = position.profile(figure), position.figures[figure].unit
    plus = profile.attacks.plus + position.modifier(unit, "attacks")
    modifiers = {"weapon": mode.to_hit, "power": position.modifier(unit, "hit")}
    return Salvo(
        unit=unit,
        target=target,
        mode=mode,
        attacks=replace(profile.attacks, plus=max(plus, min(profile.attacks.plus, 1))),
        own=profile.strength if mode.times else NONE,
        skill=number_under(VOCABULARY, "ws", effects, profile.ws),
        modifiers={cause: by for cause, by in modifiers.items() if by},
        effects=effects,
    )


def best_blows(position: Battle, figure: str, target: str) -> list[Salvo]:
    """The figure's attacks, with the melee weapon that hurts the target most.

    T14: those beyond a weapon's limit go to the next best, and a weapon may add attacks of its own.
    """
    if prohibition(position, "strike", Situation(position.figures[figure].unit, target)):
        return []
    modes = melee_modes(position.profile(figure))
    blows = [_blow(position, figure, mode, target) for mode in modes or [BARE_HANDS]]
    if len(blows) > 1:
        blows.sort(key=lambda salvo: -expected_wounds(position, salvo))
    if not any(
        about(b.effects, "characteristic", name) for b in blows for name in ("attack_limit", "bonus_attacks")
    ):
        return blows[:1]
    blows += [_blow(position, figure, BARE_HANDS, target)] * bool(modes)
    # A number of attacks that is rolled is shared out at its average.
    left, shared, counted = round(blows[0].attacks_each.mean), list[Salvo](), list[Applied]()
    for blow in blows:
        own = min(left, number_under(VOCABULARY, "attack_limit", blow.effects, left))
        fresh = [
            applied
            for applied in blow.effects
            if applied not in counted or blow.mode in (b.mode for b in shared)
        ]
        bonus = number_under(VOCABULARY, "bonus_attacks", fresh, 0)
        left, counted = left - own, counted + fresh
        shared.append(replace(blow, attacks=Amount(own + bonus), counted=True))
    return [blow for blow in shared if blow.attacks != NONE]


def blows_of(position: Battle, unit: str, preferred: str | None = None) -> tuple[Salvo, ...]:
    """The unit's melee attacks.

    A figure strikes at `preferred` if it can, or else at the unit that it hurts most.
    """
    blows = []
    for figure, foes in within_reach(position, unit).items():
        options = [
            best_blows(position, figure, foe) for foe in foes if preferred not in foes or foe == preferred
        ]
        blows += max(options, key=partial(expected_of, position)) if len(options) > 1 else options[0]
    return merged(blow for blow in blows if blow.mean_dice)


def require_opponent(position: Battle, units: list[str], target: str | None) -> None:
    foes = list(dict.fromkeys(foe for unit in units for foe in position.opponents(unit)))
    if target is not None and target not in foes:
        raise Refusal("A29", "not-an-opponent", name=target, choices=foes)


@dataclass(frozen=True)
class Striking(Step[Battle]):
    """Makes a unit's melee attacks.

    Unless it is `settled`, the player is asked whom to prefer, if any figure has a choice.
    """

    tag = "Striking"
    unit: str
    preferred: str | None = None
    settled: bool = False

    def run(self, play: Play[Battle]) -> None:
        position = play.position
        if self.unit not in position.standing:
            return
        choice = any(len(foes) > 1 for foes in within_reach(position, self.unit).values())
        if choice and not (self.settled or self.preferred):
            play.then(Blows(self.unit))
            return
        blows = blows_of(position, self.unit, self.preferred)
        parts = {blow.target: tuple(b for b in blows if b.target == blow.target) for blow in blows}
        play.then(*(Attack(self.unit, target, part, "melee") for target, part in parts.items()))


@dataclass(frozen=True)
class Blows(Question[Battle]):
    """Asks which enemy unit to strike at."""

    tag = "Blows"
    unit: str

    def applies(self, position: Battle) -> bool:
        return self.unit in position.standing

    def decision(self, position: Battle) -> Decision:
        return Decision(position.units[self.unit].side, "blows", (self.unit,), minor=True)

    def default(self, view: Battle) -> Frames[Battle]:
        return (Striking(self.unit, settled=True),)

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if not isinstance(order, Strike) or order.unit not in (None, self.unit):
            raise self.out_of_place(view, order)
        require_opponent(view, [self.unit], order.target)
        return (Striking(self.unit, order.target, settled=True),)
