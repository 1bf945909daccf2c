"""A game at its table, with its whole journal, as a save and back. Opening one runs no rule."""

import gc
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, partial
from importlib import metadata
from pathlib import Path
from typing import Any, Generic

from vtt.catalogue import GAMES
from vtt.engine.game import Game, Ruleset
from vtt.engine.steps import P
from vtt.files.armies.token_pictures import require_valid_tokens
from vtt.files.maps.pictures import clean_saved_setup, require_valid_picture
from vtt.files.saves.contents import contents_of, read_contents
from vtt.files.saves.forms import FORMAT, MARK, Entry, SaveForm
from vtt.files.saves.history import History
from vtt.files.saves.patches import changes
from vtt.files.saves.seating import SeatingWriter, plan_forms, plan_from, seat_from
from vtt.files.saves.states import StateConverter
from vtt.files.saves.text import END, Damage, damaged, read_save_data, require_within_limits, sealed_line
from vtt.files.text.problems import BadInput, Problem, bad_input, unknown
from vtt.files.text.records import parsed, plain_as
from vtt.files.user.writing import write_atomically
from vtt.session.hot_seat import HotSeat
from vtt.session.journal import Moment
from vtt.wording.language import N_, _

# Counted on each branch that shares them, since a few bytes of a file can give them all to one more.
MOST_REMARKS = 10_000_000


class SavedGame(Generic[P]):
    """The saved form of the game at a `seat`. Each moment is worked out once, however often it is written.

    `damage` says what was missing from the file that it came from. It writes nothing that it could not open.
    """

    def __init__(self, seat: HotSeat[P], name: str = "", game: str = "") -> None:
        self.seat = seat
        self.name = name
        self.game = game or secrets.token_hex(6)
        self.damage: Damage | None = None
        self._states = StateConverter(seat.session.game.ruleset)
        self._seating_writer = SeatingWriter(seat)

    @cached_property
    def _history(self) -> History:
        return History(self._states.data(self.seat.session.now.ancestor(0).game))

    @classmethod
    def open(cls, path: Path, *, every_moment: bool = False) -> "SavedGame[Any]":
        """Reads a save. Raises `BadInput`.

        Past moments are read when they are looked at, unless `every_moment`.
        """
        try:
            with _collector_paused():
                document, damage = read_save_data(path)
                saved_game = cls._read(document, every_moment)
            require_valid_picture(saved_game.seat.session.game.position.setup.table.picture)
            require_valid_tokens(saved_game.seat.session.game.position.setup)
        except BadInput as error:
            raise BadInput(error.problems, str(path)) from error
        saved_game.damage = damage
        return saved_game

    @classmethod
    def _read(cls, document: dict[str, Any], every_moment: bool) -> "SavedGame[Any]":
        try:
            with _blamed_on_a_newer_release():
                form = parsed(SaveForm, document)
                if form.ruleset not in GAMES:
                    cause = unknown(N_("Unknown ruleset “{name}”."), form.ruleset, list(GAMES))
                    raise bad_input("ruleset", cause)
            _require_few_remarks(sum(max(b.shared, 0) + len(b.remarks) for b in form.seating.branches))
            clean_saved_setup(document["start"]["position"]["setup"])
            saved_game = cls._of(form, document, GAMES[form.ruleset].ruleset())
            # What a later release added must be met now, and not at an undo in mid-game.
            if every_moment or _version_numbers(form.release) > _version_numbers(_release()):
                saved_game.checked()
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise damaged() from error
        return saved_game

    @classmethod
    def _of(cls, form: SaveForm, document: dict[str, Any], ruleset: Ruleset[P]) -> "SavedGame[P]":
        states, history = StateConverter(ruleset), History(document["start"])
        history.entries = {entry["number"]: entry for entry in document["journal"]}

        def recall(number: int) -> Game[P]:
            state = history.state(number)
            with _blamed_on_a_newer_release():
                return states.game(state)

        moments: dict[int, Moment[P]] = {0: Moment(0, None, "start", partial(recall, 0))}
        for entry in form.journal:
            if entry.number <= entry.parent or entry.number in moments:
                raise ValueError(entry.number)
            with _blamed_on_a_newer_release():
                plan = plan_from(ruleset, entry.plan)
            moments[entry.number] = Moment(
                entry.number,
                moments[entry.parent],
                entry.cause,
                partial(recall, entry.number),
                entry.events,
                entry.side,
                plan,
                entry.sealed,
            )
        # It is read first, so that its own refusal is the one that is given.
        _now = moments[form.seating.branches[form.seating.branch].now].game
        with _blamed_on_a_newer_release():
            saved_game = cls(seat_from(ruleset, form.seating, moments), form.name, form.game)
        saved_game._states, saved_game._history = states, history
        return saved_game

    def checked(self) -> P:
        """Reads every moment, and returns the present position. Raises `BadInput`."""
        for moment in self.seat.session.journal.moments():
            moment.recall()
        return self.seat.session.game.position

    def holds(self, path: Path) -> bool:
        """Whether the whole content of that file is in this game, so that replacing it loses nothing."""
        contents = read_contents(path)
        try:
            return contents is not None and contents <= contents_of(self._document(self.name))
        except BadInput:
            # The game is past the limits, so no save of it can hold anything.
            return False

    def write(self, path: Path, name: str) -> None:
        """Writes the whole save. Raises `BadInput`, and then any file that was there is as it was."""
        write_atomically(path, self.text(name))

    def text(self, name: str, *, autosave: bool = False) -> str:
        """The whole save. Raises `BadInput` if it would be past the limits of one."""
        document = self._document(name)
        text = sealed_line(document | {"autosave": True}) + END if autosave else sealed_line(document)
        require_within_limits(text.encode())
        return text

    def autosave_line(
        self, line: int, moments: Sequence[Moment[P]], before: Mapping[str, Any], after: Mapping[str, Any]
    ) -> str:
        """An autosave's line, with these moments and what changed in the seating. Raises `BadInput`."""
        patch = list(changes(before, after, short=0))
        return sealed_line({"line": line, "journal": self._entries(moments), "changes": patch})

    def seating(self) -> dict[str, Any]:
        """What is kept beside the moments (branches, notes, players, standing orders), as JSON data."""
        return self._seating_writer.data()

    def _document(self, name: str) -> dict[str, Any]:
        session = self.seat.session
        return {
            MARK: "save",
            "format": FORMAT,
            "release": _release(),
            "name": _storable(name),
            "game": self.game,
            "ruleset": session.game.ruleset.id,
            "start": self._history.start,
            "journal": self._entries(session.journal.moments(since=1)),
            "seating": self.seating(),
        }

    def _entries(self, moments: Sequence[Moment[P]]) -> list[dict[str, Any]]:
        """The saved entries of these moments, each of which must come after its parent.

        Raises `BadInput` if the game is past the limits.
        """
        _require_few_remarks(sum(len(branch.remarks) for branch in self.seat.session.journal.branches))
        for moment in moments:
            if moment.number not in self._history.entries:
                self._add(moment)
        return [self._history.entries[moment.number] for moment in moments]

    def _add(self, moment: Moment[P]) -> None:
        assert moment.parent
        # A referee can add figures.
        self._states.require_bounded(moment.game.position)
        before, after = self._history.state(moment.parent.number), self._states.data(moment.game)
        entry = Entry(
            number=moment.number,
            parent=moment.parent.number,
            cause=moment.cause,
            changes=list(changes(before, after)),
            events=moment.events,
            side=moment.side,
            plan=plan_forms(moment.plan),
            sealed=moment.sealed,
        )
        self._history.add(plain_as(Entry, entry, terse=True), after)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Holds off the garbage collector, which would go over a large save many times as it is read."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def _blamed_on_a_newer_release() -> Iterator[None]:
    """Reports bad input as a newer release's work. It is for data whose checksum holds."""
    try:
        yield
    except BadInput as error:
        cause = _("This save holds something unknown here. A newer Sandtable probably wrote it.")
        raise BadInput([Problem("", cause), *error.problems[:1]]) from error


def _require_few_remarks(count: int) -> None:
    if count > MOST_REMARKS:
        raise bad_input("", _("The logs of a save’s branches take at most {most} lines.", most=MOST_REMARKS))


def _storable(name: str) -> str:
    """The name without any bytes that are not text. A file's name may have some, and a save cannot."""
    return name.encode(errors="replace").decode()


@cache
def _release() -> str:
    try:
        return metadata.version("sandtable")
    except metadata.PackageNotFoundError:
        return ""


def _version_numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)]
