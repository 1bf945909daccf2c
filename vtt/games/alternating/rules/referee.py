"""A32: what a referee may set, to apply the abilities that the engine does not know."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from vtt.engine.amounts import Amount
from vtt.engine.events import Refusal
from vtt.engine.referee.powers import Characteristic, Dial, Referee
from vtt.engine.steps import Play
from vtt.games.alternating.rules.d6 import SPECIAL_PURPOSES
from vtt.games.alternating.rules.damage.losses import ApplyDamage
from vtt.games.alternating.rules.forces import NEVER
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.activation import Choosing, NextGo
from vtt.games.alternating.rules.turn.chains import caught_in_melee

MOST_LOSSES = 99
# The least and the most that each number of a profile can be set to.
_LIMITS = {
    "move": (0, 99),
    **dict.fromkeys(("ws", "bs"), (2, NEVER)),
    **dict.fromkeys(("strength", "toughness", "wounds"), (1, 99)),
    "attacks": (0, 20),
    "leadership": (1, 20),
    **dict.fromkeys(("save", "invulnerable", "ignore_wounds"), (2, NEVER)),
}
_OF_AN_ATTACK = ("hit", "wound", "save", "damage")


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
    rolls_of_orders: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **dict.fromkeys(("shoot", "strike"), _OF_AN_ATTACK),
        "charge": ("charge",),
        "sprint": ("sprint",),
        "cast": ("psychic",),
        "flee": ("flee", "flee-distance"),
    }

    def characteristics(self, position: Battle, figure: str) -> list[Characteristic]:
        """The figure's own numbers. Of one that is rolled, it is what is added to the dice."""
        profile, found = position.figures[figure].profile, []
        for name, (least, most) in _LIMITS.items():
            value = getattr(profile, name)
            if isinstance(value, Amount):
                least, value = 0 if value.dice else least, value.plus
            elif name == "wounds":
                least += position.wounds.get(figure, 0)
            found.append(Characteristic(name, figure, value, least, most))
        return found

    def characterised(self, position: Battle, characteristic: Characteristic, value: float) -> Battle:
        """A27: the rows of a damage table that have the number change by as much."""
        name, figure = characteristic.name, position.figures[characteristic.owner]

        def shifted(part: Any) -> Any:
            if (was := getattr(part, name, None)) is None:
                return part
            number = (was.plus if isinstance(was, Amount) else was) + value - characteristic.value
            number = min(max(number, characteristic.least), characteristic.most)
            return replace(
                part, **{name: replace(was, plus=int(number)) if isinstance(was, Amount) else number}
            )

        rows = figure.profile.damage_table
        profile = replace(
            shifted(figure.profile), damage_table=rows if name == "wounds" else tuple(map(shifted, rows))
        )
        return replace(position, figures={**position.figures, figure.id: replace(figure, profile=profile)})

    def aboard(self, position: Battle, team: str) -> list[str]:
        return [unit for unit, status in position.status.items() if status.embarked_in == team]

    def put_back(self, play: Play[Battle], team: str) -> None:
        """A24: nobody has kept its place in a coordination meanwhile."""
        for unit in (team, *self.aboard(play.position, team)):
            play.position = play.position.with_status(unit, waiting=False)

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
        return (*(() if position.special_rules else SPECIAL_PURPOSES), *super().unused_purposes(position))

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
