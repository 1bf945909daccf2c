"""What one state of an army comes to: its faults, and figures to show for each entry."""

from contextlib import suppress
from functools import cached_property

from vtt.engine.position import Position
from vtt.files.armies.drafts import ArmyDraft
from vtt.files.editing.armies import EntryRef, Kind, holders, listed, names_of
from vtt.files.scenarios.opening import build_any_army
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import BadInput, key_path
from vtt.ui.armies.pages import ArmyEditorPages, ListVerdict
from vtt.wording.language import _


class ArmyReview:
    """The verdicts on one state of an army, and which of its entries are at fault."""

    def __init__(self, draft: ArmyDraft, pages: ArmyEditorPages) -> None:
        self.document, self._position, self._path = draft.document, draft.position, draft.path
        self._pages = pages
        self._faulty: set[tuple[Kind, str]] = set()
        self.verdicts: list[ListVerdict] = []
        owners = {
            key_path(EntryRef(kind, rank).keys(self.document)): (kind, name)
            for kind in (pages.kinds[1:] if draft.problems else ())
            for rank, (name, _entry) in enumerate(listed(self.document, kind))
        }
        for problem in draft.problems:
            words = str(problem)
            for kind, name in (
                o for place, o in owners.items() if f"{problem.place}.".startswith(f"{place}.")
            ):
                words = _("{place}: {cause}", place=names_of(self.document, kind)[name], cause=problem.cause)
                self._faulty.add((kind, name))
            self.verdicts.append(ListVerdict(words, legal=False))
        # The rules can judge only a list that holds together.
        if draft.position.units and not draft.problems:
            self.verdicts = pages.verdicts(draft.position)
            self._faulty = {("units", verdict.unit) for verdict in self.verdicts if not verdict.legal}

    def is_faulty(self, kind: Kind, name: str) -> bool:
        return (kind, name) in self._faulty

    def shown(self, kind: Kind, name: str) -> tuple[Position, list[str]]:
        """The figures that stand for an entry, and the position that has them."""
        figures = self._position.figures.values()
        if kind == "profiles":
            users = [f.id for f in figures if f.profile.id == name]
            position = self._position if users else self._samples
            return position, [f.id for f in position.figures.values() if f.profile.id == name][:1]
        if kind in ("weapons", "powers"):
            carriers = holders(self.document, kind, name)
            return self._position, [f.id for f in figures if f.profile.id in carriers]
        return self._position, [f.id for f in figures if kind == "army" or f.unit == name]

    @cached_property
    def _samples(self) -> Position:
        """A position with a figure of every profile, even of those that no unit uses."""
        units = [
            {**self._pages.starter("units"), "id": f"sample-{rank}", "figures": [{"profile": name}]}
            for rank, name in enumerate(self.document.get("profiles", {}))
        ]
        with suppress(BadInput):
            return build_any_army(
                {**self.document, "units": units}, self._path, illegal_lists=True, lenient=ProblemCollector()
            )
        return self._position
