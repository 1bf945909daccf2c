"""A29: who strikes whom, and with what."""

from dataclasses import dataclass, replace

from vtt.engine.events import Refusal
from vtt.engine.orders import Order
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.games.alternating.rules.amounts import NONE
from vtt.games.alternating.rules.damage.attacks import Attack
from vtt.games.alternating.rules.damage.expected import expected_wounds
from vtt.games.alternating.rules.damage.salvos import Salvo, merged
from vtt.games.alternating.rules.forces import Mode
from vtt.games.alternating.rules.orders import Strike
from vtt.games.alternating.rules.position import Battle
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


def best_blow(position: Battle, figure: str, target: str) -> Salvo:
    """The figure's attacks, with the melee weapon that hurts the target most."""
    profile, unit = position.profile(figure), position.figures[figure].unit
    modes = [mode for weapon in profile.weapons for mode in weapon.modes if mode.type == "melee"]
    plus = profile.attacks.plus + position.modifier(unit, "attacks")
    attacks = replace(profile.attacks, plus=max(plus, min(profile.attacks.plus, 1)))

    def blow(mode: Mode) -> Salvo:
        modifiers = {"weapon": mode.to_hit, "power": position.modifier(unit, "hit")}
        return Salvo(
            unit=unit,
            target=target,
            mode=mode,
            attacks=attacks,
            own=profile.strength if mode.times else NONE,
            skill=profile.ws,
            modifiers={cause: by for cause, by in modifiers.items() if by},
        )

    return max(map(blow, modes or [BARE_HANDS]), key=lambda salvo: expected_wounds(position, salvo))


def blows_of(position: Battle, unit: str, preferred: str | None = None) -> tuple[Salvo, ...]:
    """The unit's melee attacks.

    A figure strikes at `preferred` if it can, or else at the unit that it hurts most.
    """
    blows = []
    for figure, foes in within_reach(position, unit).items():
        options = [
            best_blow(position, figure, foe) for foe in foes if preferred not in foes or foe == preferred
        ]
        blows.append(max(options, key=lambda salvo: expected_wounds(position, salvo)))
    return merged(blow for blow in blows if blow.attacks != NONE)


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

    def decision(self, position: Battle) -> Decision:
        return Decision(position.units[self.unit].side, "blows", (self.unit,), minor=True)

    def default(self, view: Battle) -> Frames[Battle]:
        return (Striking(self.unit, settled=True),)

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if not isinstance(order, Strike) or order.unit not in (None, self.unit):
            raise self.out_of_place(view, order)
        require_opponent(view, [self.unit], order.target)
        return (Striking(self.unit, order.target, settled=True),)
