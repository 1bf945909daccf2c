"""What a referee may set in the action-points game: morale, PA and camouflage."""

from collections.abc import Mapping
from typing import ClassVar

from vtt.engine.events import Refusal
from vtt.engine.referee.powers import Dial, Referee
from vtt.engine.steps import Play
from vtt.games.action_points.rules.camouflage.hiding import (
    concealed,
    enemy_too_near,
    reveal,
    reveal_those_near_enemies,
)
from vtt.games.action_points.rules.forces import STATES
from vtt.games.action_points.rules.position import Skirmish

# They are shown on a D6.
MOST_PA = 6


class ActionPointsReferee(Referee[Skirmish]):
    """The referee's dials for a team, and what follows from his changes."""

    subjects: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "pa": ("no-pa", "short-of-pa", "too-far", "way-too-dear", "cannot-reach"),
        **Referee.subjects,
    }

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
        special = () if position.special_rules else ("save", "special", "amount")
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
