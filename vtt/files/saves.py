"""A game at its table, with its whole journal, as a save and back. Opening one runs no rule."""

import re
import secrets
from collections.abc import Mapping, Sequence
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import Any, Generic

from vtt.engine.game import Ruleset
from vtt.engine.orders import Order
from vtt.engine.steps import P
from vtt.files.patches import changes, patched, unshared
from vtt.files.pictures import require_sound
from vtt.files.problems import BadInput, Problem, bad_input, unknown
from vtt.files.save_forms import (
    FORMAT,
    MARK,
    BranchForm,
    Entry,
    PlannedForm,
    SaveForm,
    Seating,
    UnfinishedForm,
)
from vtt.files.save_text import damaged, read_save_data, sealed_line
from vtt.files.states import State, States
from vtt.files.strict import parsed, plain, plain_as
from vtt.files.token_pictures import require_sound_tokens
from vtt.files.writing import write_whole
from vtt.rulesets.catalogue import RULESETS
from vtt.session.games import seat_for
from vtt.session.hot_seat import HotSeat
from vtt.session.journal import Branch, Journal, Moment, Remark
from vtt.session.plans import Planned
from vtt.session.session import Session
from vtt.session.unfinished import Unfinished
from vtt.wording.language import N_, _

# A short entry of the journal makes a copy of each long table that it changes.
MOST_COPIED = 10_000_000


class Archive(Generic[P]):
    """The saved form of the game at a `seat`. Each moment is worked out once, however often it is written.

    `torn` says that the last line of the autosave that it came from was cut short.
    """

    def __init__(self, seat: HotSeat[P], name: str = "", game: str = "") -> None:
        self.seat = seat
        self.name = name
        self.game = game or secrets.token_hex(6)
        self.torn = False
        self._states = States(seat.session.game.ruleset)
        self._data: dict[int, State] = {}
        self._entries: dict[int, dict[str, Any]] = {}

    @classmethod
    def open(cls, path: Path, *, every_moment: bool = False) -> "Archive[Any]":
        """Past moments are read when they are looked at, unless `every_moment`. Raises `BadInput`."""
        try:
            document, torn = read_save_data(path)
            archive = cls._read(document, every_moment)
            require_sound(archive.seat.session.game.position.setup.table.picture)
            require_sound_tokens(archive.seat.session.game.position.setup)
        except BadInput as error:
            raise BadInput(error.problems, str(path)) from error
        archive.torn = torn
        return archive

    @classmethod
    def _read(cls, document: dict[str, Any], every_moment: bool) -> "Archive[Any]":
        try:
            form = parsed(SaveForm, document)
            if form.ruleset not in RULESETS:
                raise bad_input(
                    "ruleset", unknown(N_("Unknown ruleset “{name}”."), form.ruleset, list(RULESETS))
                )
            archive = cls._of(form, document, RULESETS[form.ruleset])
            # What a later release added must be met now, and not at an undo in mid-game.
            if every_moment or _numbers(form.release) > _numbers(_release()):
                archive.checked()
        except BadInput as error:
            # Its checksum holds, so it is as it was written.
            cause = _("This save holds something unknown here. A newer Sandtable probably wrote it.")
            raise BadInput([Problem("", cause), *error.problems[:1]]) from error
        except OverflowError as error:
            raise bad_input("", _("The file holds more than {most} values.", most=MOST_COPIED)) from error
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise damaged() from error
        return archive

    @classmethod
    def _of(cls, form: SaveForm, document: dict[str, Any], ruleset: Ruleset[P]) -> "Archive[P]":
        states, data = States(ruleset), {0: document["start"]}
        moments: dict[int, Moment[P]] = {0: Moment(0, None, "start", partial(states.game, data[0]))}
        copied = 0
        for entry in form.journal:
            if entry.number <= entry.parent or entry.number in moments:
                raise ValueError(entry.number)
            data[entry.number] = patched(data[entry.parent], entry.changes)
            if (copied := copied + unshared(data[entry.parent], data[entry.number])) > MOST_COPIED:
                raise OverflowError
            recall, plan = partial(states.game, data[entry.number]), _plan(ruleset, entry.plan)
            moments[entry.number] = Moment(
                entry.number,
                moments[entry.parent],
                entry.cause,
                recall,
                entry.events,
                entry.side,
                plan,
                entry.sealed,
            )
        archive = cls(_seated(form.seating, moments), form.name, form.game)
        archive.seat.session.unfinished = _unfinished(ruleset, form.seating.unfinished)
        archive._states, archive._data = states, data
        archive._entries = {entry["number"]: entry for entry in document["journal"]}
        return archive

    def checked(self) -> P:
        """Its position, once every moment has been read. Raises `BadInput`."""
        for moment in self.seat.session.journal.moments():
            moment.recall()
        return self.seat.session.game.position

    def write(self, path: Path, name: str) -> None:
        """Raises `BadInput`, and then any file that was there is as it was."""
        write_whole(path, self.text(name))

    def text(self, name: str) -> str:
        start, *rest = self.seat.session.journal.moments()
        head = {MARK: "save", "format": FORMAT, "release": _release(), "name": name, "game": self.game}
        body = {"start": self._state(start), "journal": list(map(self._entry, rest))}
        ruleset = self.seat.session.game.ruleset.id
        return sealed_line({**head, "ruleset": ruleset, **body, "seating": self.seating()})

    def addition(self, moments: Sequence[Moment[P]], seating: Mapping[str, Any]) -> str:
        """The line that brings up to date a file that has this `seating` and lacks these moments."""
        changed = {key: value for key, value in self.seating().items() if value != seating[key]}
        return sealed_line({"journal": list(map(self._entry, moments)), "seating": changed})

    def seating(self) -> dict[str, Any]:
        return plain(_seating(self.seat))

    def _state(self, moment: Moment[P]) -> State:
        if moment.number not in self._data:
            self._data[moment.number] = self._states.data(moment.game)
        return self._data[moment.number]

    def _entry(self, moment: Moment[P]) -> dict[str, Any]:
        if moment.number not in self._entries and moment.parent:
            entry = Entry(
                number=moment.number,
                parent=moment.parent.number,
                cause=moment.cause,
                changes=list(changes(self._state(moment.parent), self._state(moment))),
                events=moment.events,
                side=moment.side,
                plan=_plan_forms(moment.plan),
                sealed=moment.sealed,
            )
            self._entries[moment.number] = plain_as(Entry, entry, terse=True)
        return self._entries[moment.number]


@cache
def _release() -> str:
    try:
        return metadata.version("sandtable")
    except metadata.PackageNotFoundError:
        return ""


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)]


def _order_data(order: Order) -> dict[str, Any]:
    # Its places are poses, which the order's own form takes as plain lists.
    data: dict[str, Any] = plain_as(Any, vars(order))
    return data


def _plan(ruleset: Ruleset[P], steps: Sequence[PlannedForm]) -> tuple[Planned, ...]:
    orders = {order.do: order for order in ruleset.orders} if steps else {}
    return tuple(Planned(parsed(orders[step.do], step.order), step.start, step.waived) for step in steps)


def _plan_forms(plan: Sequence[Planned]) -> tuple[PlannedForm, ...]:
    return tuple(
        PlannedForm(do=s.order.do, order=_order_data(s.order), start=s.start, waived=s.waived) for s in plan
    )


def _unfinished(ruleset: Ruleset[P], form: UnfinishedForm | None) -> Unfinished | None:
    if form is None:
        return None
    order = parsed({order.do: order for order in ruleset.orders}[form.do], form.order)
    return Unfinished(order, _plan(ruleset, form.plan), form.sides, form.handfuls, form.faces, form.sealed)


def _unfinished_form(held: Unfinished) -> UnfinishedForm:
    return UnfinishedForm(
        do=held.order.do,
        order=_order_data(held.order),
        plan=_plan_forms(held.plan),
        sides=held.sides,
        handfuls=tuple(map(tuple, held.handfuls)),
        faces=held.faces,
        sealed=held.sealed,
    )


def _seating(seat: HotSeat[P]) -> Seating:
    session, journal = seat.session, seat.session.journal
    return Seating(
        branches=tuple(
            BranchForm(
                name=b.name,
                now=b.now.number,
                tip=b.tip.number,
                remarks=tuple((r.depth, r.event) for r in b.remarks),
            )
            for b in journal.branches
        ),
        branch=journal.branches.index(journal.branch),
        notes=tuple(journal.notes.items()),
        players=seat.players,
        bots=seat.bots,
        solo=seat.solo,
        open_table=seat.open_table,
        asks_minor=tuple(sorted(session.asks_minor)),
        automatic=tuple(sorted(session.automatic)),
        team_orders=session.team_orders,
        side_orders=session.side_orders,
        deploys_itself=tuple(sorted(session.deploys_itself)),
        next_seed=session.next_seed,
        unfinished=_unfinished_form(session.unfinished) if session.unfinished else None,
    )


def _seated(seating: Seating, moments: dict[int, Moment[P]]) -> HotSeat[P]:
    branches = [
        Branch(form.name, moments[form.now], moments[form.tip], tuple(Remark(*r) for r in form.remarks))
        for form in seating.branches
    ]
    for branch in branches:
        branch.ahead()
    # A note may outlive its moment, whose number must not then go to another.
    notes = dict(seating.notes)
    journal = Journal(branches, branches[seating.branch], max([*moments, *notes]) + 1, notes)
    session = Session(journal, seating.asks_minor)
    session.automatic, session.deploys_itself = set(seating.automatic), set(seating.deploys_itself)
    session.team_orders, session.side_orders = dict(seating.team_orders), dict(seating.side_orders)
    session.next_seed = seating.next_seed
    seat = seat_for(session, seating.players, seating.open_table, seating.solo)
    session.bots = {
        side: name for side, name in seating.bots.items() if side in session.game.position.setup.side
    }
    return seat
