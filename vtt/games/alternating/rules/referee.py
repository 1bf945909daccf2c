"""A32: what a referee may set, to apply the abilities that the engine does not know."""

from collections.abc import Mapping
from typing import ClassVar

from vtt.engine.events import Refusal
from vtt.engine.referee.powers import Dial, Referee
from vtt.engine.steps import Play
from vtt.games.alternating.rules.d6 import SPECIAL_PURPOSES
from vtt.games.alternating.rules.damage.losses import ApplyDamage
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.activation import Choosing, NextGo
from vtt.games.alternating.rules.turn.chains import caught_in_melee

MOST_LOSSES = 99


class AlternatingReferee(Referee[Battle]):
    """The rules that a referee may waive, and the values that a referee may set."""

    subjects: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "distance": ("beyond-move",),
        **Referee.subjects,
        "enemies": ("through-enemy", "too-near", "passes-too-near"),
        "chain": (
            *("done-already", "out-of-order", "charges-first"),
            *("needs-assault-weapons", "slow-fire", "handy-weapons-only"),
        ),
        "activated": ("activated-already",),
        "cap": ("over-cap", "over-joined-cap"),
    }

    def dials(self, position: Battle, figure: str) -> list[Dial]:
        unit, wounds = position.figures[figure].unit, position.figures[figure].profile.wounds
        status = position.status[unit]
        acting = Refusal(None, "is-acting", unit=unit) if unit in position.active else None
        absent = None if unit in position.standing else Refusal(None, "not-on-the-table", unit=unit)
        return [
            *([Dial("wounds", figure, position.wounds_left(figure), 1, wounds)] if wounds > 1 else []),
            Dial("activated", unit, int(status.activated), locked=acting),
            Dial("alert", unit, int(status.alert), locked=acting or absent),
            Dial(
                "assaults",
                unit,
                status.assaults,
                0,
                max(position.rules_of(unit).assaults_per_turn, status.assaults),
            ),
            Dial("losses", unit, status.losses, 0, MOST_LOSSES),
        ]

    def unused_purposes(self, position: Battle) -> tuple[str, ...]:
        return () if position.special_rules else SPECIAL_PURPOSES

    def turn(self, play: Play[Battle], dial: Dial, value: int) -> None:
        position, owner = play.position, dial.owner
        match dial.name:
            case "wounds":
                wounds = {**position.wounds, owner: dial.most - value}
                play.update(wounds={name: lost for name, lost in wounds.items() if lost})
            case "assaults":
                ripostes = min(position.status[owner].ripostes, value)
                play.position = position.with_status(owner, assaults=value, ripostes=ripostes)
            case "losses":
                play.position = position.with_status(owner, losses=value)
            case _:
                play.position = position.with_status(owner, **{dial.name: bool(value)})

    def remove(self, play: Play[Battle], figure: str) -> None:
        """Takes a figure off, which counts for morale.

        A transport's passengers bail out (A18), or off the table go into reserve.
        """
        before, unit = play.position, play.position.figures[figure].unit
        ApplyDamage(unit, (figure,), {}, "referee").run(play)
        if figure not in before.poses and unit not in play.position.survivors:
            for passenger in before.passengers(unit):
                reserve = before.status[unit].reserve or "edge"
                play.position = play.position.with_status(passenger, embarked_in=None, reserve=reserve)

    def restore(self, play: Play[Battle], figure: str) -> None:
        position, unit = play.position, play.position.figures[figure].unit
        position = position.with_status(unit, losses=max(position.status[unit].losses - 1, 0))
        if unit not in position.survivors:
            position = position.with_status(unit, reserve=None, embarked_in=None, waiting=False, alert=False)
        play.position = position
        play.update(wounds={name: lost for name, lost in position.wounds.items() if name != figure})

    def bring_on(self, play: Play[Battle], unit: str) -> None:
        play.position = play.position.with_status(unit, reserve=None, embarked_in=None)

    def settle(self, play: Play[Battle]) -> None:
        """Brings the game into line with a change.

        The side may now have nobody to activate, or a waiting part that cannot go (A3, A24).
        """
        caught_in_melee(play)
        play.stack = [NextGo(frame.side) if isinstance(frame, Choosing) else frame for frame in play.stack]
