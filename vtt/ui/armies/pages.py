"""The pages of the army editor that every game shares."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar, NamedTuple

from vtt.catalogue import game_of
from vtt.engine.position import Position
from vtt.files.armies.listing import Document
from vtt.files.editing.armies import Kind, Place, added, listed, names_of
from vtt.files.editing.entries import Entry
from vtt.ui.armies.appearance import fill_looks
from vtt.ui.armies.entry_page import EntryPage
from vtt.ui.widgets.controls import Button, draw_button
from vtt.wording.language import _, ngettext


class Verdict(NamedTuple):
    """What a game's rules say of a list, or of one `unit` of it."""

    words: str
    legal: bool = True
    unit: str = ""


def strength_text(position: Position, side: str) -> str:
    units = [name for name, unit in position.units.items() if unit.side == side and not unit.dummy]
    figures = sum(figure.unit in units for figure in position.figures.values())
    counts = ngettext("{count} unit", "{count} units", len(units)), figures_text(figures)
    return " · ".join(counts)


def figures_text(count: int) -> str:
    return ngettext("{count} figure", "{count} figures", count)


class ArmyEditorPages:
    """A game's subclass supplies its `starter` entries, and the rows that are its own."""

    kinds: ClassVar[tuple[Kind, ...]] = ("army", "units", "profiles", "weapons")
    glyphs: ClassVar[tuple[str, ...]] = ()

    def starter(self, kind: Kind) -> Entry:
        raise NotImplementedError

    def with_new(self, army: Document, kind: Kind) -> Document:
        """A first unit brings a profile, and a first profile a weapon, so that it can play at once."""
        entry = self.starter(kind)
        needs: Mapping[Kind, Kind] = {"units": "profiles", "profiles": "weapons"}
        if need := needs.get(kind):
            army = army if listed(army, need) else self.with_new(army, need)
            first = listed(army, need)[0][0]
            uses = {"figures": [{"profile": first, "count": 5}]} if kind == "units" else {"weapons": [first]}
            entry = {**entry, **uses}
        return added(army, kind, entry)

    def mended(self, army: Document) -> Document:
        """With whatever follows from a change."""
        return army

    def summary(self, position: Any, side: str) -> str:
        return strength_text(position, side)

    def caption(self, kind: Kind, entry: Entry) -> str:
        """Under its name in the list."""
        return figures_text(sum(row.get("count", 1) for row in entry.get("figures", [])))

    def icon(self, kind: Kind, entry: Entry) -> str:
        """Beside the name of an entry that is no figure."""
        return "shoot"

    def verdicts(self, position: Any) -> list[Verdict]:
        return []

    def limit(self, position: Any) -> int | None:
        """The points that two sides agree on, in a game that has any."""
        return None

    def with_limit(self, position: Any, limit: int) -> Position:
        raise NotImplementedError

    def fill(self, card: EntryPage) -> None:
        editor = card.editor
        card.words("name", _("Name"), usual=editor.id or editor.draft.path.stem)
        pages = {"army": self.fill_army, "units": self.fill_unit, "profiles": self.fill_profile}
        pages.get(editor.kind, self.fill_weapon if editor.kind == "weapons" else self.fill_power)(card)

    def fill_army(self, card: EntryPage) -> None:
        card.words("description", _("Description"), _("Shown in the list of armies."), longest=400)
        card.paint(_("It fills the middle of every base. The rim stays that of the side."))

    def fill_unit(self, card: EntryPage) -> None:
        """The rows that end a unit's page."""
        card.heading(_("Victory"))
        if card.has(
            "kill_points", _("Its own kill points"), 1, _("Otherwise the scenario says what it is worth.")
        ):
            card.amount(
                "kill_points", _("Kill points"), (0, 1000), _("What the enemy scores for destroying it.")
            )
        card.paint(_("With none, it wears the army’s."))

    def fill_profile(self, card: EntryPage) -> None:
        """The rows that end a profile's page."""
        fill_looks(card, self.glyphs)

    def fill_weapon(self, card: EntryPage) -> None: ...

    def fill_power(self, card: EntryPage) -> None: ...

    def fill_arc(self, card: EntryPage) -> None:
        if card.has("arc", _("It fires only ahead"), 90, _("Otherwise it fires all round.")):
            card.amount("arc", _("Arc (degrees)"), (1, 360), step=15, whole=False)

    def fill_weapons_carried(self, card: EntryPage) -> None:
        card.heading(_("Weapons"))
        card.references("weapons", "weapons", _("Add a weapon"))

    def fill_figures(self, card: EntryPage) -> None:
        rows, profiles = card.get("figures", []), names_of(card.army, "profiles")
        card.heading(_("Figures"))
        for index, row in enumerate(rows):
            remove = card.without("figures", index) if len(rows) > 1 or card.get("dummy") else None
            with card.within("figures", index):
                if row["profile"] in profiles:
                    show = partial(card.editor.open, *Place("profiles", list(profiles).index(row["profile"])))
                    beside = card.beside(170)
                    draw_button(
                        card.gui,
                        beside,
                        Button(card.id_of("open"), _("Edit profile"), show, icon="pencil"),
                        14,
                    )
                card.removable(
                    card.id_of("row"), remove, partial(card.option, "profile", _("Profile"), profiles)
                )
                card.amount("count", _("How many"), (1, 100), usual=1)
                self.fill_member(card, rows)
            card.top += card.gui.px(6)
        if profiles:
            unused = [name for name in profiles if name not in [row["profile"] for row in rows]]
            tip = _("A profile is a kind of figure. Make others under Profiles.")
            card.more("figures", _("Add other figures"), {"profile": [*unused, *profiles][0]}, 100, tip)

    def fill_member(self, card: EntryPage, rows: list[Entry]) -> None:
        """More about one of the `rows` of a unit's figures."""


def army_pages_of(position: Position) -> ArmyEditorPages:
    """The pages of the position's game."""
    return game_of(position).army_pages()
