"""`vtt engine`: one JSON request in, one JSON answer out."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Generic

import shapely
from annotated_types import Ge, Le, Len

from vtt.analysis.coverage import teams_bearing_on
from vtt.analysis.measuring import measure
from vtt.analysis.routes.evaluator import counted_foes, planning_evaluator
from vtt.cli.answers import decision_data, events_data, view_data
from vtt.engine.events import Event, Refusal
from vtt.engine.game import require_side
from vtt.engine.settings import LONGEST
from vtt.engine.steps import P
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import is_save
from vtt.files.text.decoding import decoded
from vtt.files.text.parsing import parse_json
from vtt.files.text.problems import BadInput, bad_input, unknown
from vtt.files.text.records import parsed
from vtt.files.user.writing import replace_keeping_copy, write_atomically
from vtt.session.commands import Begin, ForceDice, GiveOrder, Redo, Undo
from vtt.session.script_seat import ScriptSeat
from vtt.wording.language import N_, _
from vtt.wording.names import Ids
from vtt.wording.refusals import refusal_text
from vtt.wording.runs import no_way_text

LONGEST_REQUEST = 2**20
_MOST_VIA = 200

Answer = dict[str, Any]
Coordinate = Annotated[float, Ge(-LONGEST), Le(LONGEST)]


@dataclass(frozen=True)
class _Force:
    dice: Mapping[str, Sequence[int]] = field(default_factory=dict)
    cards: Sequence[str] | None = None


@dataclass(frozen=True)
class _Side:
    side: str | None


@dataclass(frozen=True)
class _Spot:
    at: tuple[Coordinate, Coordinate]


@dataclass(frozen=True)
class _Route:
    unit: str
    to: tuple[Coordinate, Coordinate]
    via: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Len(0, _MOST_VIA)] = ()
    safest: bool = False


@dataclass(frozen=True)
class _NoKeys:
    pass


def _request(line: bytes) -> dict[str, Any]:
    if len(line) > LONGEST_REQUEST:
        raise bad_input("", _("A request takes at most {size} bytes.", size=LONGEST_REQUEST))
    return parse_json(decoded(line).rstrip())


def _pop_text(request: dict[str, Any], key: str) -> str:
    """Removes a required piece of text from the request, and returns it."""
    if key not in request:
        raise bad_input(key, _("This key is required."))
    return parsed(str, request.pop(key), [key])


class Protocol(Generic[P]):
    """Answers the requests of a script, which acts as the referee of one game.

    A question or a tool that names a `side` is answered from what that side knows.
    """

    def __init__(self, saved_game: SavedGame[P], *, ask_all: bool = False) -> None:
        self._saved_game = saved_game
        self._seat = ScriptSeat(saved_game.seat, ask_all=ask_all)
        self._session = self._seat.session
        self._orders = {order.do: order for order in self._session.game.ruleset.orders}
        self._tools = {
            "view": self._view,
            "measure": self._measure,
            "watchers": self._watchers,
            "route": self._route,
            "undo": self._undo,
            "redo": self._redo,
            "save": self._save,
        }

    def answer(self, line: bytes) -> Answer:
        """Carries out one request, and returns its answer or its refusal."""
        do, sides = None, self._both_sides
        try:
            request = _request(line)
            # Settled before anything else can be refused, so that a refusal keeps to the same knowledge.
            sides = self._sides_for(request.get("side"))
            do = _pop_text(request, "do")
            if do in self._orders:
                # An order names its side only to have it checked, and is reported to the referee.
                sides = self._both_sides
            events, answer = self._carry_out(do, request)
        except BadInput as error:
            rule, message = None, " ".join(map(str, error.problems[:5]))
        except Refusal as refusal:
            rule, message = refusal.rule, refusal_text(refusal, Ids(self._position))
        else:
            return {"ok": True, **self._decision(do, sides), **answer, "events": events_data(events, sides)}
        return {"ok": False, **self._decision(do, sides), "rule": rule, "message": message}

    @property
    def _position(self) -> P:
        return self._session.game.position

    @property
    def _both_sides(self) -> list[str]:
        return list(self._position.setup.side)

    def _sides_for(self, side: object) -> list[str]:
        """The sides whose secrets a request for `side` may learn: both for the referee, none for a typo."""
        return [name for name in self._both_sides if side is None or side == name]

    def _decision(self, do: str | None, sides: Sequence[str]) -> Answer:
        """The `decision` key of an answer, as those sides may know it."""
        # Before the game begins this is only a look ahead, which a later `force` may change.
        game = self._session.game if self._session.begun else self._session.game.resumed()[0]
        # Where nothing is secret, only a view leaves out the details of the opponent's decision.
        if do != "view" and game.position.known(sides) is game.position:
            sides = self._both_sides
        return {"decision": decision_data(game, sides)}

    def _carry_out(self, do: str, request: dict[str, Any]) -> tuple[list[Event], Answer]:
        """Runs a request. Returns its events, and the keys that it adds to its answer."""
        known = [*self._orders, *self._tools, "force"]
        if do not in known:
            raise bad_input("do", unknown(N_("Unknown request “{name}”."), do, known))
        side = parsed(_Side, {"side": request.pop("side", None)}).side
        if side is not None:
            require_side(self._position, side)
        if do == "force":
            return self._force(side, request), {}
        order = parsed(self._orders[do], request) if do in self._orders else None
        with self._seat.all_or_nothing():
            events = self._seat.submit(Begin())
            if order:
                return events + self._seat.submit(GiveOrder(order, side=side)), {}
            return events, self._tools[do](side, request)

    def _known(self, side: str | None) -> P:
        return self._position.known(self._sides_for(side))

    def _force(self, side: str | None, request: Answer) -> list[Event]:
        force = parsed(_Force, request)
        # Only for its refusals: to a side, a hidden unit's card is like one that does not exist.
        replace(self._session.game, position=self._known(side)).forcing(force.dice, force.cards)
        return self._seat.submit(ForceDice(force.dice, force.cards))

    def _view(self, side: str | None, request: Answer) -> Answer:
        parsed(_NoKeys, request)
        return {"view": view_data(self._known(side))}

    def _measure(self, side: str | None, request: Answer) -> Answer:
        view = self._known(side)
        ends, footprints = [], view.footprints
        for key in ("from", "to"):
            name = _pop_text(request, key)
            if name not in footprints:
                raise Refusal(None, "unknown-figure", name=name, choices=list(footprints))
            ends.append(view.eye(name))
        parsed(_NoKeys, request)
        found = measure(view, *ends)
        return {
            "distance": found.distance,
            "sight": found.sightline.clear,
            "blockers": found.sightline.blockers,
        }

    def _watchers(self, side: str | None, request: Answer) -> Answer:
        decision = self._session.game.decision
        side = side or (decision.side if decision else None)
        if side is None:
            raise bad_input("side", _("This key is required."))
        return {"units": teams_bearing_on(self._position, side, parsed(_Spot, request).at)}

    def _route(self, side: str | None, request: Answer) -> Answer:
        asked, known = parsed(_Route, request), self._known(side)
        if asked.via and asked.safest:
            raise bad_input("via", _("Give “via” or “safest”, not both."))
        teams = [asked.unit] if asked.unit in known.standing else known.teams_in(asked.unit)
        if len(teams) != 1:
            cause = N_("“{name}” is not one team or unit on the table.")
            raise bad_input("unit", unknown(cause, asked.unit, teams or list(known.standing)))
        for key, points in (("to", [asked.to]), ("via", asked.via)):
            if not all(shapely.intersects_xy(known.setup.table.shape, *point) for point in points):
                raise bad_input(key, _("This point is off the table."))
        # A side that asks about an enemy's route learns nothing that it does not know itself.
        view = known.known([known.first_figure(teams[0]).side])
        evaluator = planning_evaluator(view, teams[0], counted_foes(view, teams[0], None))
        points = [*asked.via, *[asked.to] * (asked.via[-1:] != (asked.to,))]
        run = evaluator.safest(asked.to) if asked.safest else evaluator.shortest(points)
        if run is None:
            raise bad_input("to", no_way_text(view, teams[0]))
        waypoints = [*run.waypoints, *[asked.to] * (run.waypoints[-1] != asked.to)]
        return {"chance": run.arrives, "losses": run.losses, "waypoints": waypoints}

    def _undo(self, _side: str | None, request: Answer) -> Answer:
        parsed(_NoKeys, request)
        # One order back: dice that were forced since go with it.
        last, steps = self._session.now, 1
        while last.cause == "forced" and last.parent:
            last, steps = last.parent, steps + 1
        if last.cause in ("start", "begin"):
            raise Refusal(None, "nothing-to-undo")
        for _step in range(steps):
            self._seat.submit(Undo())
        return {}

    def _redo(self, _side: str | None, request: Answer) -> Answer:
        parsed(_NoKeys, request)
        self._seat.submit(Redo())
        while (ahead := self._session.journal.branch.next()) and ahead.cause == "forced":
            self._seat.submit(Redo())
        return {}

    def _save(self, _side: str | None, request: Answer) -> Answer:
        name = _pop_text(request, "path")
        parsed(_NoKeys, request)
        path = Path(name)
        if not name:
            raise bad_input("path", _("This cannot be empty."))
        if not os.path.basename(name) or os.path.isdir(path):
            raise bad_input(name, _("This is a folder, not a file."))
        if os.path.isfile(path) and os.path.getsize(path) and not is_save(path):
            raise bad_input(name, _("This file is not a save, so it is not replaced."))
        try:
            text = self._saved_game.text(path.stem)
            if os.path.isfile(path) and os.path.getsize(path) and not self._saved_game.holds(path):
                return {"copy": str(replace_keeping_copy(path, text))}
            write_atomically(path, text, make_folder=False)
        except BadInput as error:
            raise bad_input("", str(error)) from error
        return {}
