"""Cards, teams and markers, as the protocol's JSON."""

from typing import Any

from vtt.cli.protocol_adapter import ProtocolAdapter
from vtt.engine.special.tokens import token_names
from vtt.engine.steps import Question
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.opportunity import Reaction


class ActionPointsProtocolAdapter(ProtocolAdapter[Skirmish]):
    """Adds the cards left, the teams and the markers to the protocol's answers."""

    def view(self) -> dict[str, Any]:
        view = self.position
        waiting = {view.figures[name].team for figures in view.survivors.values() for name in figures}
        return {
            "cards": len(view.cards_left),
            "teams": {
                name: {
                    "pa": team.pa,
                    "state": team.state,
                    "camouflaged": view.hidden(name),
                    "marker": team.marker,
                    "embarked_in": view.carrier_of(name),
                    "tokens": token_names(view, name),
                }
                for name, team in view.teams.items()
                if name in waiting
            },
            "markers": {
                name: {"side": marker.side, "at": marker.at, "level": marker.level}
                for name, marker in view.markers.items()
            },
        }

    def unit(self, name: str) -> dict[str, Any]:
        view = self.position
        return {
            "activated": name in view.survivors and name not in view.pile,
            "exited": view.has_exited(name),
        }

    def decision(self, question: Question[Skirmish]) -> dict[str, Any]:
        return {"target": question.target} if isinstance(question, Reaction) else {}
