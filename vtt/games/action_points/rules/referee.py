"""What a referee may set in the action-points game: morale, PA and camouflage."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, get_args

from vtt.engine.events import Refusal
from vtt.engine.referee.powers import Characteristic, Dial, Referee
from vtt.engine.steps import Play
from vtt.games.action_points.rules.camouflage.hiding import (
    concealed,
    enemy_too_near,
    reveal,
    reveal_those_near_enemies,
)
from vtt.games.action_points.rules.d10 import D10
from vtt.games.action_points.rules.forces import STATES, Experience, Figure
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import fixed_pa

GRADES = get_args(Experience)
# They are shown on a D6.
MOST_PA = 6
# The least and the most that each number of a weapon can be set to.
_OF_A_WEAPON = {"range": (1, 10_000), "rate": (1, 20), "accuracy": (1, 10), "penetration": (0, 99)}


class ActionPointsReferee(Referee[Skirmish]):
    """The referee's dials for a team, and what follows from his changes."""

    subjects: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "pa": ("no-pa", "short-of-pa", "too-far", "way-too-dear", "cannot-reach"),
        **Referee.subjects,
    }
    rolls_of_orders: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "shoot": ("accuracy", "effect", "save", "spot"),
        "spot": ("spot",),
        **dict.fromkeys(("assault", "cross", "camouflage"), ("experience",)),
        "rally": ("morale",),
    }

    def characteristics(self, position: Skirmish, figure: str) -> list[Characteristic]:
        """The figure's armour; and its unit's experience, morale, PA and weapons. A dummy has none."""
        rules, profile = position.rules, position.figures[figure].profile
        unit = position.units[position.figures[figure].unit]
        found = [
            Characteristic("grade", unit.id, GRADES.index(unit.experience), 0, len(GRADES) - 1),
            Characteristic("morale", unit.id, rules.morale if unit.morale is None else unit.morale, 1, D10),
            Characteristic("armour", figure, profile.armour, 0, 99),
        ]
        if rules.action_points != "rolled":
            found.append(Characteristic("pa", unit.id, fixed_pa(rules, unit), 1, MOST_PA))
        for weapon in {weapon.id: weapon for weapon in profile.weapons}.values():
            for name, limits in _OF_A_WEAPON.items():
                found.append(Characteristic(f"{weapon.id}/{name}", unit.id, getattr(weapon, name), *limits))
        return [] if unit.dummy else found

    def characterised(self, position: Skirmish, characteristic: Characteristic, value: float) -> Skirmish:
        """A weapon changes for all in the unit who carry it, since like weapons fire together (B11)."""
        owner, (weapon, _, name) = characteristic.owner, characteristic.name.rpartition("/")
        changes: dict[str, Any] = {"experience": GRADES[int(value)]} if name == "grade" else {name: value}

        def changed(figure: Figure) -> Figure:
            if weapon and figure.unit == owner:
                arms = tuple(replace(w, **changes) if w.id == weapon else w for w in figure.profile.weapons)
                return replace(figure, profile=replace(figure.profile, weapons=arms))
            return (
                replace(figure, profile=replace(figure.profile, **changes)) if figure.id == owner else figure
            )

        if weapon or name == "armour":
            return replace(position, figures={name: changed(own) for name, own in position.figures.items()})
        return replace(position, units={**position.units, owner: replace(position.units[owner], **changes)})

    def aboard(self, position: Skirmish, team: str) -> list[str]:
        unit = position.teams[team].unit
        # A transport of several teams keeps its passengers while any of them stays.
        alone = not set(position.teams_in(unit)) - {team}
        lost = set(position.lost)
        living = {figure.team for name, figure in position.figures.items() if name not in lost}
        return [
            name
            for name, own in position.teams.items()
            if alone and own.embarked_in == unit and name in living
        ]

    def dials(self, position: Skirmish, figure: str) -> list[Dial]:
        team = position.teams[position.figures[figure].team]
        if team.id not in position.standing:
            return []
        idle = None if team.unit in position.active else Refusal(None, "pa-when-active")
        # It would be seen again at once.
        seen = None if team.marker else enemy_too_near(position.known([team.side]), team.id)
        return [
            Dial("state", team.id, STATES.index(team.state), 0, len(STATES) - 1),
            Dial("pa", team.id, team.pa, 0, MOST_PA, idle),
            Dial("camouflage", team.id, int(position.hidden(team.id)), locked=seen),
        ]

    def unused_purposes(self, position: Skirmish) -> tuple[str, ...]:
        special: tuple[str, ...] = () if position.special_rules else ("save", "special", "amount", "scatter")
        special = (*special, *super().unused_purposes(position))
        return special if position.rules.action_points == "rolled" else ("pa", *special)

    def card_turn(self, position: Skirmish, card: str) -> int | None:
        """B2: the next turn if the card has left the pile, or else None. Deployment draws no card."""
        return None if card in position.cards_left or not position.active else position.turn + 1

    def turn(self, play: Play[Skirmish], dial: Dial, value: int) -> None:
        position, team = play.position, dial.owner
        if dial.name == "state":
            play.position = position.with_team(team, state=STATES[value])
        elif dial.name == "pa":
            play.position = position.with_team(
                team, pa=value, granted=max(value, position.teams[team].granted)
            )
        elif value:
            play.position = concealed(position, team)
            play.tell("camouflaged", unit=team, marker=play.position.teams[team].marker)
        else:
            reveal(play, team, "referee")

    def restore(self, play: Play[Skirmish], figure: str) -> None:
        """Brings a team that was wiped out back steady, and not camouflaged."""
        team = play.position.figures[figure].team
        if team not in play.position.standing:
            play.position = play.position.with_team(team, state="steady", marker=None)

    def settle(self, play: Play[Skirmish]) -> None:
        """B14: reveals the markers near an enemy. During deployment, that waits for the first turn."""
        if play.position.active:
            reveal_those_near_enemies(play)
