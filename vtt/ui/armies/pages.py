"""The pages of the army editor that every game shares."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar, NamedTuple

from vtt.catalogue import game_of
from vtt.engine.position import Position
from vtt.files.armies.listing import Document
from vtt.files.editing.armies import EntryRef, Kind, added, listed, names_of
from vtt.files.editing.entries import Entry
from vtt.ui.armies.appearance import fill_appearance
from vtt.ui.armies.entry_page import EntryPage
from vtt.ui.widgets.controls import Button, draw_button
from vtt.wording.language import _, localised, ngettext


class ListVerdict(NamedTuple):
    """What a game's rules say of a list, or of one `unit` of it."""

    words: str
    legal: bool = True
    unit: str = ""


def strength_text(position: Position, side: str) -> str:
    """A side's size, such as "3 units · 15 figures". Dummies are not counted."""
    units = [name for name, unit in position.units.items() if unit.side == side and not unit.dummy]
    figures = sum(figure.unit in units for figure in position.figures.values())
    counts = ngettext("{count} unit", "{count} units", len(units)), figures_text(figures)
    return " · ".join(counts)


def figures_text(count: int) -> str:
    return ngettext("{count} figure", "{count} figures", count)


class ArmyEditorPages:
    """What the army editor shows for one game: its pages, captions and verdicts.

    A game's subclass supplies its new entries, and the rows that are its own.
    """

    kinds: ClassVar[tuple[Kind, ...]] = ("army", "units", "profiles", "weapons")
    glyphs: ClassVar[tuple[str, ...]] = ()

    def starter(self, kind: Kind) -> Entry:
        """The entry that a new unit, profile, weapon or power starts as."""
        raise NotImplementedError

    def with_new(self, army: Document, kind: Kind) -> Document:
        """The army with a new entry of that kind, listed last.

        A first unit brings a profile, and a first profile a weapon, so that it can play at once.
        """
        entry = self.starter(kind)
        needs: Mapping[Kind, Kind] = {"units": "profiles", "profiles": "weapons"}
        if need := needs.get(kind):
            army = army if listed(army, need) else self.with_new(army, need)
            first = listed(army, need)[0][0]
            uses = {"figures": [{"profile": first, "count": 5}]} if kind == "units" else {"weapons": [first]}
            entry = {**entry, **uses}
        return added(army, kind, entry)

    def mended(self, army: Document) -> Document:
        """The army with whatever else must follow from a change to it."""
        return army

    def summary(self, position: Any, side: str) -> str:
        """A line on the size of a side's army."""
        return strength_text(position, side)

    def caption(self, kind: Kind, entry: Entry) -> str:
        """The line under an entry's name in the list."""
        return figures_text(sum(row.get("count", 1) for row in entry.get("figures", [])))

    def icon(self, kind: Kind, entry: Entry) -> str:
        """The icon beside the name of an entry that is not drawn as a figure."""
        return "shoot"

    def armament(self, profile: Any) -> dict[str, str]:
        """The names of a profile's weapons, and of any modes, by the ids that special rules know them by."""
        return {weapon.id: localised(weapon.name) for weapon in profile.weapons}

    def powers(self, position: Any) -> dict[str, str]:
        """The names of the powers that a special rule may ask about, by id."""
        return {}

    def verdicts(self, position: Any) -> list[ListVerdict]:
        """What the game's rules say of the lists of a position."""
        return []

    def limit(self, position: Any) -> int | None:
        """The points limit that the two sides agree on, or None in a game without points."""
        return None

    def with_limit(self, position: Any, limit: int) -> Position:
        """The position with that points limit for both sides."""
        raise NotImplementedError

    def fill(self, page: EntryPage) -> None:
        """Adds all the rows of the open entry's page."""
        editor = page.editor
        page.words("name", _("Name"), usual=editor.id or editor.draft.path.stem)
        fillers = {
            "army": self.fill_army,
            "units": self.fill_unit,
            "profiles": self.fill_profile,
            "weapons": self.fill_weapon,
            "powers": self.fill_power,
        }
        fillers[editor.kind](page)
        if editor.kind == "weapons":
            page.special_rules(_("Special rules"))

    def fill_army(self, page: EntryPage) -> None:
        page.words("description", _("Description"), _("Shown in the list of armies."), longest=400)
        page.keywords()
        page.paint(_("It fills the middle of every base. The rim stays that of the side."))

    def fill_unit(self, page: EntryPage) -> None:
        """Adds the rows that end a unit's page in every game."""
        page.special_rules(_("Special rules"))
        page.keywords()
        page.heading(_("Victory"))
        if page.has(
            "kill_points", _("Its own kill points"), 1, _("Otherwise the scenario says what it is worth.")
        ):
            page.amount(
                "kill_points", _("Kill points"), (0, 1000), _("What the enemy scores for destroying it.")
            )
        page.paint(_("With none, it wears the army’s."))

    def fill_profile(self, page: EntryPage) -> None:
        """Adds the rows that end a profile's page in every game."""
        page.special_rules(_("Special rules"))
        page.keywords()
        fill_appearance(page, self.glyphs)

    def fill_weapon(self, page: EntryPage) -> None: ...

    def fill_power(self, page: EntryPage) -> None: ...

    def fill_arc(self, page: EntryPage) -> None:
        """Adds the rows for a weapon's arc of fire."""
        if page.has("arc", _("It fires only ahead"), 90, _("Otherwise it fires all round.")):
            page.amount("arc", _("Arc (degrees)"), (1, 360), step=15, whole=False)

    def fill_weapons_carried(self, page: EntryPage) -> None:
        page.heading(_("Weapons"))
        page.references("weapons", "weapons", _("Add a weapon"))

    def fill_figures(self, page: EntryPage) -> None:
        """Adds a unit's figures: a profile and a count for each group."""
        rows, profiles = page.get("figures", []), names_of(page.army, "profiles")
        page.heading(_("Figures"))
        for index, row in enumerate(rows):
            remove = page.without("figures", index) if len(rows) > 1 or page.get("dummy") else None
            with page.within("figures", index):
                if row["profile"] in profiles:
                    show = partial(
                        page.editor.open, *EntryRef("profiles", list(profiles).index(row["profile"]))
                    )
                    beside = page.beside(170)
                    draw_button(
                        page.gui,
                        beside,
                        Button(page.id_of("open"), _("Edit profile"), show, icon="pencil"),
                        14,
                    )
                page.removable(
                    page.id_of("row"), remove, partial(page.option, "profile", _("Profile"), profiles)
                )
                page.amount("count", _("How many"), (1, 100), usual=1)
                self.fill_member(page, rows)
            page.top += page.gui.px(6)
        if profiles:
            unused = [name for name in profiles if name not in [row["profile"] for row in rows]]
            tip = _("A profile is a kind of figure. Make others under Profiles.")
            page.more("figures", _("Add other figures"), {"profile": [*unused, *profiles][0]}, 100, tip)

    def fill_member(self, page: EntryPage, rows: list[Entry]) -> None:
        """Adds the game's own rows for one of the `rows` of a unit's figures."""


def army_pages_of(position: Position) -> ArmyEditorPages:
    """The army editor's pages for the position's game."""
    return game_of(position).army_pages()
