"""A game at its table, with its whole journal, as a save and back. Opening one runs no rule."""

import re
import secrets
from collections.abc import Mapping, Sequence
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import Any, Generic

from vtt.engine.game import Ruleset
from vtt.engine.steps import P
from vtt.files.patches import changes, patched, unshared
from vtt.files.pictures import require_sound
from vtt.files.problems import BadInput, Problem, bad_input, unknown
from vtt.files.save_forms import (
    FORMAT,
    MARK,
    Entry,
    SaveForm,
)
from vtt.files.save_text import damaged, read_save_data, sealed_line
from vtt.files.seatings import plan_forms, plan_from, seat_from, seating_of
from vtt.files.states import State, States
from vtt.files.strict import parsed, plain, plain_as
from vtt.files.token_pictures import require_sound_tokens
from vtt.files.writing import write_whole
from vtt.rulesets.catalogue import RULESETS
from vtt.session.hot_seat import HotSeat
from vtt.session.journal import Moment
from vtt.wording.language import N_, _

# A short entry of the journal makes a copy of each long table that it changes.
MOST_COPIED = 10_000_000


class _TooManyCopiesError(Exception):
    """Not a `BadInput`, which in a save is blamed on a newer release."""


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
        except _TooManyCopiesError as error:
            cause = _("This save’s history is too large to open: over {most} values.", most=MOST_COPIED)
            raise bad_input("", cause) from error
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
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
                raise _TooManyCopiesError
            recall, plan = partial(states.game, data[entry.number]), plan_from(ruleset, entry.plan)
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
        archive = cls(seat_from(ruleset, form.seating, moments), form.name, form.game)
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
        return plain(seating_of(self.seat))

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
                plan=plan_forms(moment.plan),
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
