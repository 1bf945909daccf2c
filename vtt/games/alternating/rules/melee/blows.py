"""A29: who strikes whom, and with what."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vtt.engine.amounts import NONE, ONE, Amount
from vtt.engine.events import Refusal
from vtt.engine.orders import Order
from vtt.engine.special.lookup import attack_effects, number_under, prohibition, require_allowed
from vtt.engine.special.records import Applied, Situation, about
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.games.alternating.rules.damage.attacks import Attack
from vtt.games.alternating.rules.damage.expected import expected_of, expected_wounds
from vtt.games.alternating.rules.damage.salvos import Salvo, merged
from vtt.games.alternating.rules.forces import BARE_HANDS, Mode, Profile
from vtt.games.alternating.rules.orders import Blow, Strike
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY
from vtt.geometry.bases import within

_UNLIMITED = 100
_SHARING_OUT = ("attack_limit", "bonus_attacks", "hit_rolls")


def within_reach(position: Battle, unit: str) -> dict[str, list[str]]:
    """For each figure that fights, the enemy units within 1" of it, or of a friend within 1" of it."""
    figures, reach = position.standing[unit], position.rules.engagement + position.rules.tolerance
    front = {
        name: [
            foe
            for foe in position.opponents(unit)
            if any(
                within(base, enemy, reach)
                for enemy in position.level_with(name, position.standing[foe]).values()
            )
        ]
        for name, base in figures.items()
    }
    foes = {
        name: [
            foe
            for other in position.level_with(name, figures)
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


def own_attacks(position: Battle, figure: str, target: str) -> int:
    """How many attacks the figure has to divide. A number that is rolled is divided at its average."""
    return round(_ranked(position, figure, target)[0].attacks_each.mean)


def attack_limit(position: Battle, figure: str, mode: Mode, target: str) -> int:
    """T14: the most of the figure's own attacks that the weapon may make."""
    effects = _blow(position, figure, mode, target).effects
    return number_under(VOCABULARY, "attack_limit", effects, own_attacks(position, figure, target))


def weapon_limit(position: Battle, figure: str, mode: Mode, target: str) -> int:
    """`attack_limit`, for all the figure's weapons of that kind together."""
    copies = max(melee_modes(position.profile(figure)).count(mode), 1)
    return copies * attack_limit(position, figure, mode, target)


def _ranked(position: Battle, figure: str, target: str) -> list[Salvo]:
    """All the figure's attacks with each of its melee weapons, from the one that hurts the target most."""
    modes = melee_modes(position.profile(figure)) or [BARE_HANDS]
    blows = [_blow(position, figure, mode, target) for mode in modes]
    if len(blows) > 1:
        blows.sort(key=lambda blow: -expected_wounds(position, blow) * _hit_rolls(blow).mean)
    return blows


def _hit_rolls(blow: Salvo) -> Amount:
    """T14: the rolls to hit that each of its attacks makes."""
    own = about(blow.effects, "characteristic", "hit_rolls")
    dice = [applied.effect["set"] for applied in own if isinstance(applied.effect.get("set"), str)]
    return Amount.of(dice[-1] if dice else number_under(VOCABULARY, "hit_rolls", own, 1))


def _made(blow: Salvo, attacks: int) -> Salvo:
    """The blow, with so many attacks."""
    each = _hit_rolls(blow)
    if each.dice:
        return replace(blow, count=attacks, attacks=each, counted=True)
    return replace(blow, attacks=Amount(attacks * each.plus), counted=True)


def _share_out(
    position: Battle, figure: str, target: str, wishes: Sequence[Blow]
) -> list[tuple[Salvo, int, int]]:
    """Each blow, with how many of the figure's own attacks it makes, and how many that its weapon adds.

    What the `wishes` leave goes to the weapon that hurts the target most, and past its limit to the next.
    """
    ranked, modes = _ranked(position, figure, target), arms_of(position, figure)
    left = round(ranked[0].attacks_each.mean) - sum(wish.attacks for wish in wishes)
    shares = [(_blow(position, figure, modes[w.weapon], w.target), w.attacks, 0) for w in wishes]
    wished, counted = Counter[str](), list[Applied]()
    for wish in wishes:
        wished[wish.weapon] += wish.attacks
    for rank, blow in enumerate(
        [*ranked, _blow(position, figure, BARE_HANDS, target)][: len(ranked) + (len(modes) > 1)]
    ):
        limit = number_under(VOCABULARY, "attack_limit", blow.effects, _UNLIMITED)
        taken = min(wished[blow.mode.id], limit)
        wished[blow.mode.id] -= taken
        own = max(min(left, limit - taken), 0)
        # A figure's own rule adds its attacks once, and a weapon's once for each such weapon.
        second = any(other.mode == blow.mode for other in ranked[:rank])
        fresh = [applied for applied in blow.effects if second or applied not in counted]
        left, counted = left - own, counted + fresh
        shares.append((blow, own, number_under(VOCABULARY, "bonus_attacks", fresh, 0)))
    return shares


def arms_of(position: Battle, figure: str) -> dict[str, Mode]:
    """All that the figure may strike with, by id."""
    return {mode.id: mode for mode in (*melee_modes(position.profile(figure)), BARE_HANDS)}


def best_blows(position: Battle, figure: str, target: str, wishes: Sequence[Blow] = ()) -> list[Salvo]:
    """The figure's attacks: as its `wishes` divide them, and the rest where they hurt the target most."""
    if prohibition(position, "strike", Situation(position.figures[figure].unit, target)):
        return []
    ranked = _ranked(position, figure, target)
    if not (wishes or any(about(b.effects, "characteristic", name) for b in ranked for name in _SHARING_OUT)):
        return ranked[:1]
    shares, best = _share_out(position, figure, target, wishes), ranked[0]
    blows = []
    if (
        best.attacks_each.dice
        and not wishes
        and not any(own for _, own, _ in shares[1:])
        and _hit_rolls(best) == ONE
    ):
        # Attacks that are rolled, and all made with one weapon, are still rolled.
        blows, shares[0] = [best], (best, 0, shares[0][2])
    return blows + [_made(blow, own + added) for blow, own, added in shares if own + added]


def usual_division(position: Battle, figure: str, target: str) -> list[Blow]:
    """How the figure's own attacks are divided if its player does not say."""
    shares = _share_out(position, figure, target, ())
    return [Blow(figure, blow.mode.id, target, own) for blow, own, _ in shares if own]


def chosen_targets(position: Battle, unit: str, preferred: str | None = None) -> dict[str, str]:
    """Whom each figure strikes at: `preferred` if it can, or else the unit that it hurts most."""

    def best(figure: str, foes: list[str]) -> str:
        foes = [foe for foe in foes if may_strike(position, unit, foe)] or foes
        if preferred in foes or len(foes) == 1:
            return preferred if preferred in foes else foes[0]
        return max(foes, key=lambda foe: expected_of(position, best_blows(position, figure, foe)))

    return {figure: best(figure, foes) for figure, foes in within_reach(position, unit).items()}


def may_strike(position: Battle, unit: str, target: str) -> bool:
    return prohibition(position, "strike", Situation(unit, target)) is None


def blows_of(
    position: Battle, unit: str, preferred: str | None = None, wishes: Sequence[Blow] = ()
) -> tuple[Salvo, ...]:
    """The unit's melee attacks. See `chosen_targets` and `best_blows`."""
    blows = []
    for figure, target in chosen_targets(position, unit, preferred).items():
        own = [wish for wish in wishes if wish.figure == figure]
        main = max(own, key=lambda wish: wish.attacks).target if own else target
        blows += best_blows(position, figure, main, own)
    return merged(blow for blow in blows if blow.mean_dice)


def require_division(position: Battle, unit: str, wishes: Sequence[Blow]) -> None:
    """A29: refuses blows that their figures cannot strike."""
    reach = within_reach(position, unit)
    for wish in wishes:
        figure, target = wish.figure, wish.target
        if target not in reach.get(figure, ()):
            raise Refusal("A29", "cannot-reach", name=figure, other=target)
        require_allowed(position, unit, "strike", target)
        modes, own = arms_of(position, figure), [each for each in wishes if each.figure == figure]
        if wish.weapon not in modes:
            raise Refusal("A29", "no-such-melee-weapon", name=wish.weapon, choices=list(modes))
        most = own_attacks(position, figure, target)
        if wish.attacks < 1 or sum(each.attacks for each in own) > most:
            raise Refusal("A29", "too-many-attacks", figure=figure, count=most)
        limit = weapon_limit(position, figure, modes[wish.weapon], target)
        if sum(each.attacks for each in own if each.weapon == wish.weapon) > limit:
            raise Refusal("A29", "weapon-limit", figure=figure, count=limit)


def has_choice_of_weapon(position: Battle, figure: str, target: str) -> bool:
    """Whether the figure has two kinds of melee weapon that could make its attacks."""
    modes = dict.fromkeys(melee_modes(position.profile(figure)))
    return len(modes) > 1 and sum(attack_limit(position, figure, mode, target) > 0 for mode in modes) > 1


def require_opponent(position: Battle, units: list[str], target: str | None) -> None:
    foes = list(dict.fromkeys(foe for unit in units for foe in position.opponents(unit)))
    if target is not None and target not in foes:
        raise Refusal("A29", "not-an-opponent", name=target, choices=foes)


@dataclass(frozen=True)
class Striking(Step[Battle]):
    """Makes a unit's melee attacks.

    Unless it is `settled`, the player is asked first, if any figure has a choice of target or of weapon.
    """

    tag = "Striking"
    unit: str
    preferred: str | None = None
    settled: bool = False
    wishes: tuple[Blow, ...] = ()

    def run(self, play: Play[Battle]) -> None:
        position = play.position
        if self.unit not in position.standing:
            return
        if not self.settled and any(
            (len(foes) > 1 and not self.preferred) or has_choice_of_weapon(position, figure, foes[0])
            for figure, foes in within_reach(position, self.unit).items()
        ):
            play.then(Blows(self.unit, self.preferred))
            return
        blows = blows_of(position, self.unit, self.preferred, self.wishes)
        parts = {blow.target: tuple(b for b in blows if b.target == blow.target) for blow in blows}
        play.then(*(Attack(self.unit, target, part, "melee") for target, part in parts.items()))


@dataclass(frozen=True)
class Blows(Question[Battle]):
    """Asks which enemy unit to strike at, and how to divide the attacks."""

    tag = "Blows"
    unit: str
    preferred: str | None = None

    def applies(self, position: Battle) -> bool:
        return self.unit in position.standing

    def is_foregone(self, view: Battle) -> bool:
        """Whether it has one enemy, and each figure one weapon."""
        weapons = (arms_of(view, name).keys() - {BARE_HANDS.id} for name in view.standing[self.unit])
        return len(view.opponents(self.unit)) <= 1 and all(len(each) <= 1 for each in weapons)

    def decision(self, position: Battle) -> Decision:
        return Decision(position.units[self.unit].side, "blows", (self.unit,), minor=True)

    def default(self, view: Battle) -> Frames[Battle]:
        return (Striking(self.unit, self.preferred, settled=True),)

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if not isinstance(order, Strike) or order.unit not in (None, self.unit):
            raise self.out_of_place(view, order)
        require_opponent(view, [self.unit], order.target)
        require_division(view, self.unit, order.blows)
        return (Striking(self.unit, order.target or self.preferred, settled=True, wishes=tuple(order.blows)),)
