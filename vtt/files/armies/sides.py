"""Bringing an army file to one side of a scenario, in any game."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from vtt.engine.setup import Side
from vtt.engine.steps import P
from vtt.files.armies.finding import find_army, is_army, ruleset_of_army
from vtt.files.armies.forms import AnyArmyForm, AnyProfileForm, AnyUnitForm
from vtt.files.armies.token_pictures import tokens_of
from vtt.files.documents.forms import FigureForm, require_format, validated
from vtt.files.documents.reading import read_document
from vtt.files.game_files import Brought
from vtt.files.scenarios.starting_position import require_few_in_entries
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import BadInput, Problem, bad_input, key_path
from vtt.wording.language import _

A = TypeVar("A", bound=AnyArmyForm)
U = TypeVar("U", bound=AnyUnitForm)


@dataclass(frozen=True)
class Army(Generic[A]):
    """An army's form, and the file that it came from, if any."""

    form: A
    path: Path | None = None


@dataclass(frozen=True)
class ArmyReader(Generic[A]):
    """Reads the army files of one game, for the sides of a scenario.

    An army is `check`ed alone first, so that its faults are reported at their places in its own file.
    """

    form: type[A]
    ruleset: str
    check: Callable[[Mapping[str, Any], Path], object]

    def read(self, army: str | Path | None, scenario: Path | None, rank: int) -> Army[A]:
        """The army of the side at index `rank`, from a path or a name.

        A name is sought beside the scenario. With no `army`, it is empty. Raises `BadInput`.
        """
        if army is None:
            return Army(validated(self.form, {"ruleset": self.ruleset}))
        place = key_path(["sides", rank, "army"])
        try:
            path = army if isinstance(army, Path) else find_army(army, scenario)
            place = str(Problem(place, path.name))
            document = read_document(path)
            require_format(document)
            if not is_army(document):
                raise bad_input("", _("This is not an army file."))
            if (other := ruleset_of_army(document)) != self.ruleset:
                cause = _("This army is for “{other}”, not “{ruleset}”.", other=other, ruleset=self.ruleset)
                raise bad_input("ruleset", cause)
            self.check(document, path)
        except BadInput as error:
            raise BadInput([Problem(place, str(problem)) for problem in error.problems]) from error
        return Army(validated(self.form, document), path)


def require_unplaced(units: Sequence[Sequence[FigureForm]]) -> None:
    """Raises `BadInput` if an army's figures, given unit by unit, are too many or have an `at`."""
    require_few_in_entries((entry for figures in units for entry in figures), "units")
    for number, figures in enumerate(units):
        for index, entry in enumerate(figures):
            if entry.at:
                cause = _("An army has no table: only a scenario gives “at”.")
                raise bad_input(key_path(["units", number, "figures", index, "at"]), cause)


def share_an_id(lists: Sequence[Sequence[AnyUnitForm]]) -> bool:
    """Whether the two sides' lists have a unit's id in common."""
    return len(lists) == 2 and bool({unit.id for unit in lists[0]} & {unit.id for unit in lists[1]})


def with_side_prefix(unit: U, side: str, *references: str) -> U:
    """The unit with its side's id before its own. `references` are its keys that name other units."""
    named = {key: getattr(unit, key) for key in ("id", *references)}
    ids = {key: f"{re.sub('[.:]', '-', side)}-{name}" for key, name in named.items() if name}
    return unit.model_copy(update={**ids, "name": unit.name or unit.id})


def with_colour_and_tokens(
    side: Side,
    colour: str | None,
    armouries: Iterable[tuple[Mapping[str, AnyProfileForm], Path | None]],
    findings: ProblemCollector,
) -> Side:
    """The side with its army's colour, and the token pictures of its profiles.

    `armouries` are its profiles, each with its file. Of two with one id, the later is kept.
    """
    tokens: dict[str, str] = {}
    for profiles, path in armouries:
        kept = {name: content for name, content in tokens.items() if name not in profiles}
        tokens = kept | tokens_of(profiles, path, findings)
    return replace(side, colour=colour or "", tokens=tokens)


def with_army_looks(
    position: P,
    armies: Sequence[Army[Any]],
    scenario: tuple[Mapping[str, AnyProfileForm], Path | None],
    brought: Brought,
    findings: ProblemCollector,
) -> P:
    """The position with each side in its army's colour, and with its token pictures.

    `scenario` is the scenario's own profiles and its file. They serve a side whose army was not `brought`.
    """
    for rank, army in enumerate(armies):
        armouries = [(army.form.profiles, army.path)]
        if not brought[rank]:
            armouries.append(scenario)
        side = with_colour_and_tokens(position.setup.sides[rank], army.form.colour, armouries, findings)
        position = with_side(position, side)
    return position


def with_side(position: P, side: Side) -> P:
    """The position with `side` in place of the side that has its id."""
    first, second = (side if other.id == side.id else other for other in position.setup.sides)
    return replace(position, setup=replace(position.setup, sides=(first, second)))
