"""A27: rolling to hit and to wound."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from vtt.engine.real_dice import Target
from vtt.engine.special.limits import begin_attack
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation, naming
from vtt.engine.special.tokens import marked, spend
from vtt.engine.steps import Play, Step
from vtt.engine.throwing import roll_sums, written
from vtt.games.alternating.rules.d6 import roll_passes
from vtt.games.alternating.rules.damage.allocation import inflict_wounds
from vtt.games.alternating.rules.damage.results import hit_result, plain_wound, wound_kinds, wound_result
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import Wounds, mortal_wounds
from vtt.games.alternating.rules.damage.to_wound import toughness, wound_test
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import fired_mark
from vtt.games.alternating.rules.shooting.sighting import sighting
from vtt.games.alternating.rules.shooting.volley import Shot, Stance, salvos_of
from vtt.geometry.bases import nearest_points

Line = tuple[tuple[float, float], tuple[float, float]]


def fire(play: Play[Battle], shots: Sequence[Shot], stance: Stance, *, as_moved: bool = False) -> None:
    """A26: queues an attack on each target of the shots, all of which are declared first.

    T14: `as_moved` forgoes any bonus for standing still.
    """
    position, unit = play.position, play.position.figures[shots[0].figure].unit
    salvos, attacks = salvos_of(marked(position, unit, "moved") if as_moved else position, shots, stance), []
    for target in dict.fromkeys(shot.target for shot in shots):
        lines = {shot.figure: line_of(position, shot) for shot in shots if shot.target == target}
        part = tuple(salvo for salvo in salvos if salvo.target == target)
        attacks.append(
            Attack(unit, target, part, "fire" if stance == "action" else stance, tuple(lines.values()))
        )
    play.then(*attacks)
    for figure, slot, mode in {shot[:2]: shot[:3] for shot in shots}.values():
        if effects_on(position, "characteristic", "ammunition", position.wielding(figure, mode)):
            play.position = marked(play.position, unit, fired_mark(figure, slot), "game", again=True)


def line_of(position: Battle, shot: Shot) -> Line:
    """The line of fire, from the rim of the shooter's base to that of the figure which it aims at."""
    mark = sighting(position, position.figures[shot.figure].unit, shot.target).mark(shot.figure, shot.mode)
    aimed_at = position.footprints[mark[0]] if mark else position.eyes(shot.target)[0].footprint
    return nearest_points(position.vantage(shot.figure).footprint, aimed_at)


@dataclass(frozen=True)
class Attack(Step[Battle]):
    """Rolls to hit and to wound, for all one unit's salvos at another.

    `cause` is fire, alert, overwatch, melee, or special for the attack of a special rule.
    """

    tag = "Attack"
    unit: str
    target: str
    salvos: tuple[Salvo, ...]
    cause: str
    lines: tuple[Line, ...] = ()

    def run(self, play: Play[Battle]) -> None:
        if self.target not in play.position.standing:
            return
        begin_attack(play)
        lines = [[list(start), list(end)] for start, end in self.lines]
        kind = "strikes" if self.cause == "melee" else "fires"
        effects = [applied for salvo in self.salvos for applied in salvo.effects]
        if self.cause != "special":
            play.tell(
                kind, unit=self.unit, target=self.target, cause=self.cause, lines=lines, **naming(effects)
            )
            situations = [self._situation(play.position, salvo) for salvo in self.salvos]
            happen(play, "attacked", *(situation.flipped() for situation in situations))
            happen(play, "shoot" if kind == "fires" else "strike", *situations)
        dealt = [wounds for salvo in self.salvos for wounds in self._wounds(play, salvo) if wounds.number]
        spend(play, Situation(self.unit, self.target), effects)
        inflict_wounds(play, self.target, dealt, self.cause, self.unit)

    def _situation(self, position: Battle, salvo: Salvo) -> Situation:
        reaction = self.cause in ("alert", "overwatch")
        stance = self.cause if reaction else "action"
        return position.wielding(
            self.unit, salvo.mode, self.target, reaction=reaction, test=stance, cover=salvo.cover
        )

    def _wounds(self, play: Play[Battle], salvo: Salvo) -> list[Wounds]:
        unit, mode, position, hit = self.unit, salvo.mode, play.position, salvo.hit_test
        situation = self._situation(position, salvo)
        each = salvo.attacks_each
        shown = Target(weapon=mode.name, amount=written(each))
        attacks = sum(roll_sums(play, salvo.purpose, unit, each, salvo.count, target=shown, weapon=mode.id))
        working = {"weapon": mode.id, "skill": hit.score, "modifiers": dict(hit.modifiers)}
        hits = [
            hit_result(hit, face)
            for face in roll_passes(play, "hit", situation, hit, salvo.dice(attacks), **working)
        ]
        kinds, mortal = [plain_wound(salvo)], [amount for result in hits for amount in result.mortal]
        dealt = kinds * sum(result.wounds for result in hits)
        if count := sum(result.hits for result in hits):
            own, bonus = (
                roll_sums(play, "strength", unit, part.under(()))[0] for part in (salvo.own, mode.strength)
            )
            strength = salvo.strength(position, own, bonus)
            test = wound_test(position, salvo, strength)
            against = {
                "weapon": mode.id,
                "strength": strength,
                "toughness": toughness(position, self.target, salvo.effects),
            }
            for face in roll_passes(
                play, "wound", situation, test, count, modifiers=dict(test.modifiers), **against
            ):
                wound, more = wound_result(salvo, test, face)
                dealt += [wound] if wound else []
                mortal += more
            kinds = wound_kinds(salvo, test)
        number = sum(
            sum(roll_sums(play, "mortal", unit, amount.under(()), times))
            for amount, times in Counter(mortal).items()
        )
        mortals = [mortal_wounds(position, self.target, number, unit)] if number else []
        return [*(kind._replace(number=dealt.count(kind)) for kind in kinds), *mortals]
