"""A27: rolling to hit and to wound."""

from collections.abc import Sequence
from dataclasses import dataclass

from vtt.engine.steps import Play, Step
from vtt.games.alternating.rules.d6 import roll_amount, roll_passes
from vtt.games.alternating.rules.damage.allocation import Wounds, inflict_wounds
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.to_wound import toughness, wound_test
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.sighting import sighting
from vtt.games.alternating.rules.shooting.volley import Shot, Stance, salvos_of
from vtt.geometry.bases import nearest_points

Line = tuple[tuple[float, float], tuple[float, float]]


def fire(play: Play[Battle], shots: Sequence[Shot], stance: Stance) -> None:
    """A26: queues an attack on each target of the shots, all of which are declared first."""
    position, unit = play.position, play.position.figures[shots[0].figure].unit
    salvos, attacks = salvos_of(position, shots, stance), []
    for target in dict.fromkeys(shot.target for shot in shots):
        lines = {shot.figure: line_of(position, shot) for shot in shots if shot.target == target}
        part = tuple(salvo for salvo in salvos if salvo.target == target)
        attacks.append(
            Attack(unit, target, part, "fire" if stance == "action" else stance, tuple(lines.values()))
        )
    play.then(*attacks)


def line_of(position: Battle, shot: Shot) -> Line:
    """The line of fire, from the rim of the shooter's base to that of the figure which it aims at."""
    mark = sighting(position, position.figures[shot.figure].unit, shot.target).mark(shot.figure, shot.mode)
    aimed_at = position.footprints[mark[0]] if mark else position.eyes(shot.target)[0].footprint
    return nearest_points(position.vantage(shot.figure).footprint, aimed_at)


@dataclass(frozen=True)
class Attack(Step[Battle]):
    """Rolls to hit and to wound, for all one unit's salvos at another.

    `cause` is fire, alert, overwatch or melee.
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
        lines = [[list(start), list(end)] for start, end in self.lines]
        kind = "strikes" if self.cause == "melee" else "fires"
        play.tell(kind, unit=self.unit, target=self.target, cause=self.cause, lines=lines)
        dealt = [self._wounds(play, salvo) for salvo in self.salvos]
        inflict_wounds(
            play, self.target, [wounds for wounds in dealt if wounds.number], self.cause, self.unit
        )

    def _wounds(self, play: Play[Battle], salvo: Salvo) -> Wounds:
        unit, mode, position = self.unit, salvo.mode, play.position
        purpose = "attacks" if mode.type == "melee" else "shots"
        attacks = sum(roll_amount(play, purpose, unit, salvo.attacks, salvo.count, weapon=mode.id))
        working = {"weapon": mode.id, "skill": salvo.skill, "modifiers": dict(salvo.modifiers)}
        hits = roll_passes(play, "hit", unit, salvo.hit_test, salvo.dice(attacks), **working)
        if not hits:
            return Wounds(0)
        own, bonus = (roll_amount(play, "strength", unit, part)[0] for part in (salvo.own, mode.strength))
        strength = salvo.strength(position, own, bonus)
        against = {"weapon": mode.id, "strength": strength, "toughness": toughness(position, self.target)}
        test = wound_test(position, salvo, strength)
        count = roll_passes(play, "wound", unit, test, hits, modifiers=dict(test.modifiers), **against)
        return Wounds(count, mode.ap, mode.damage, salvo.cover)
