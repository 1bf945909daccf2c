"""Views, decisions and events as the protocol's JSON."""

from collections.abc import Collection, Iterable
from typing import Any

from vtt.cli.protocol_adapter import protocol_adapter_of
from vtt.engine.events import Event
from vtt.engine.fire.casualties import Casualties
from vtt.engine.game import Game
from vtt.engine.missions.victory import holder
from vtt.engine.position import Position
from vtt.engine.steps import P


def events_data(events: Iterable[Event], sides: Collection[str]) -> list[dict[str, Any]]:
    """The events as JSON, holding only what `sides` may know of them."""
    known = filter(None, (event.known(sides) for event in events))
    return [{"kind": event.kind, **event.values} for event in known]


def decision_data(game: Game[P], sides: Collection[str]) -> dict[str, Any] | None:
    """The pending decision as JSON, or None if there is none.

    A side learns of its opponent's decision only whose it is, and of what kind.
    """
    decision, question = game.decision, game.question
    if decision is None or question is None:
        return None
    data: dict[str, Any] = {"side": decision.side, "kind": decision.kind}
    if decision.side not in sides or decision.kind == "action":
        return data
    data["units"] = decision.units
    if isinstance(question, Casualties):
        data |= {"count": len(question.losses), "figures": question.losses[-1]}
    return data | protocol_adapter_of(game.position).decision(question)


def view_data(view: Position) -> dict[str, Any]:
    """A view of the position as JSON: the score, the objectives, the figures and the units."""
    adapter = protocol_adapter_of(view)
    return {
        "turn": view.turn,
        "result": {"winner": view.result.winner} if view.result else None,
        "score": dict(view.score),
        "counters": {side: dict(own) for side, own in view.counters.items()},
        "active": view.active,
        "objectives": [
            {"at": objective.at, "points": objective.points, "holder": holder(view, objective)}
            for objective in view.setup.objectives
        ],
        "figures": {
            name: {
                "at": base.at,
                "facing": base.pose.facing,
                "team": view.figures[name].team,
                "level": view.level(name),
            }
            for name, base in view.footprints.items()
        },
        "units": {
            name: {
                "side": unit.side,
                **adapter.unit(name),
                "figures": len(view.survivors.get(name, ())),
            }
            for name, unit in view.units.items()
        },
        **adapter.view(),
    }
