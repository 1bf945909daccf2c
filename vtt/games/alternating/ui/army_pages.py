"""The army editor's pages for the alternating game: its units, and their points."""

import math
from dataclasses import replace
from functools import partial
from typing import get_args

from vtt.files.armies.listing import Document
from vtt.files.editing.armies import Kind, listed, names_of
from vtt.files.editing.entries import Entry, changed
from vtt.games.alternating.files.forms import Glyph
from vtt.games.alternating.rules.forces import SMITE, Profile, Reserve, UnitType
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.psychic import powers_of
from vtt.games.alternating.rules.turn import muster
from vtt.games.alternating.ui import profile_pages
from vtt.games.alternating.wording.terms import points_text, power_name, word
from vtt.ui.armies.entry_page import EntryPage
from vtt.ui.armies.pages import ArmyEditorPages, ListVerdict
from vtt.wording.language import _, localised
from vtt.wording.phrasebook import names_for
from vtt.wording.refusals import refusal_text
from vtt.wording.terms import capitalised


def _mended(unit: Entry, carriers: list[str]) -> Entry:
    """The unit with each ability as a table, and out of any transport that is not among `carriers`."""
    abilities = [{"name": a} if isinstance(a, str) else a for a in unit.get("abilities", [])]
    transport = unit.get("embarked_in") if unit.get("embarked_in") in carriers else None
    mended: Entry = changed(unit, [], abilities=abilities or None, embarked_in=transport)
    return mended


class AlternatingArmyPages(ArmyEditorPages):
    """The editor's fields for this game's armies, units, profiles, weapons and powers."""

    kinds = (*ArmyEditorPages.kinds, "powers")
    glyphs = get_args(Glyph)

    def starter(self, kind: Kind) -> Entry:
        return {"name": _("Squad"), "points": 50} if kind == "units" else profile_pages.starter(kind)

    def with_new(self, army: Document, kind: Kind) -> Document:
        # With no limit, a first unit would be the whole list, and so over the cap.
        limited = army if army.get("units") or kind != "units" else {"army_points": 500, **army}
        return super().with_new(limited, kind)

    def mended(self, army: Document) -> Document:
        carriers = [name for name, unit in listed(army, "units") if unit.get("transport")]
        weapons = {name: profile_pages.expand_modes(weapon) for name, weapon in listed(army, "weapons")}
        return {**army, "weapons": weapons, "units": [_mended(u, carriers) for u in army.get("units", [])]}

    def summary(self, position: Battle, side: str) -> str:
        worth = muster.worth(position, position.units_of(side))
        return f"{super().summary(position, side)} · {points_text(worth)}"

    def caption(self, kind: Kind, entry: Entry) -> str:
        if kind == "units":
            return f"{super().caption(kind, entry)} · {points_text(entry['points'])}"
        return profile_pages.caption(kind, entry)

    def icon(self, kind: Kind, entry: Entry) -> str:
        return profile_pages.icon(kind, entry)

    def armament(self, profile: Profile) -> dict[str, str]:
        modes = {
            mode.id: f"{localised(weapon.name)} · {localised(mode.name)}"
            for weapon in profile.weapons
            for mode in weapon.modes
        }
        return dict(sorted((modes | super().armament(profile)).items()))

    def powers(self, position: Battle) -> dict[str, str]:
        known = (power for name in position.figures for power in powers_of(position, name).values())
        return {SMITE: _("Smite")} | {power.id: power_name(power) for power in known}

    def verdicts(self, position: Battle) -> list[ListVerdict]:
        """A22, A23: the list's limits, its faults, and the units that will be divided."""
        parts, side = muster.divided(position), position.setup.sides[0].id
        names, verdicts = names_for(parts), []
        for fault in muster.list_faults(position):
            part = fault.values.get("unit")
            unit = position.figures[parts.survivors[part][0]].unit if part else ""
            verdicts.append(ListVerdict(f"{refusal_text(fault, names)} ({fault.rule})", False, unit))
        for unit in position.units.keys() - parts.units.keys():
            words = _("{unit}: over the cap, and will be divided (A23).", unit=names_for(position).of(unit))
            verdicts.append(ListVerdict(words, True, unit))
        limits = {
            "limit": points_text(position.setup.army_points[side]),
            "cap": points_text(muster.cap(position, side)),
        }
        return [
            ListVerdict(_("The limit is {limit}, and {cap} for one unit (A22).", **limits)),
            *sorted(verdicts),
        ]

    def limit(self, position: Battle) -> int:
        return max(position.setup.army_points.values())

    def with_limit(self, position: Battle, limit: int) -> Battle:
        return replace(
            position, setup=replace(position.setup, army_points=dict.fromkeys(position.setup.side, limit))
        )

    def fill_army(self, card: EntryPage) -> None:
        start = max(math.ceil(sum(unit["points"] for unit in card.get("units", []))), 1)
        if card.has(
            "army_points",
            _("It is made for a limit"),
            start,
            _("Otherwise the limit is the sum of its units."),
        ):
            card.amount("army_points", _("Points limit"), (1, 1_000_000), step=250)
        super().fill_army(card)

    def fill_weapon(self, card: EntryPage) -> None:
        profile_pages.fill_weapon(card, self.fill_arc)

    def fill_power(self, card: EntryPage) -> None:
        profile_pages.fill_power(card)

    def fill_profile(self, card: EntryPage) -> None:
        profile_pages.fill_characteristics(card)
        self.fill_weapons_carried(card)
        profile_pages.fill_specialities(card)
        super().fill_profile(card)

    def fill_unit(self, card: EntryPage) -> None:
        card.amount(
            "points", _("Points"), (0, 100_000), _("The cost of the whole unit."), step=5, whole=False
        )
        types = {code: capitalised(word(code)) for code in get_args(UnitType)}
        card.option("type", _("Type"), types, _("Several vehicles or monsters make a squadron."), "infantry")
        self.fill_figures(card)
        card.heading(_("In the list"))
        card.flag("character", _("An independent character"), _("It can be activated with another unit."))
        card.flag(
            "splits", _("It may split in two"), _("Before the game, as it must if it is over the cap (A23).")
        )
        tip = _("Units that share an entry and a detachment can be activated as a group (A21).")
        for key, label in (("entry", _("Codex entry")), ("detachment", _("Detachment"))):
            card.explain(tip if key == "entry" else "")
            card.entry(key, label, card.get(key, ""), card.setter(key, ""))
        self._fill_arrival(card)
        self._fill_abilities(card)
        super().fill_unit(card)

    def _fill_arrival(self, card: EntryPage) -> None:
        ways, put = card.get("may_arrive", []), card.setter("may_arrive", [])
        card.heading(_("Arrival and transport"))
        for way in get_args(Reserve)[1:]:

            def allow(on: bool, way: str = way) -> None:
                put([other for other in ways if other != way] + ([way] if on else []))

            card.switch(way, _("It may arrive by: {way}", way=word(way)), way in ways, allow)
        reserves = {"": _("No"), **{kind: capitalised(word(kind)) for kind in get_args(Reserve)}}
        card.option(
            "reserve", _("Reserve"), reserves, _("How it starts, unless you change that at the muster.")
        )
        names, own = names_of(card.army, "units"), card.editor.id
        transports = {
            n: names[n] for n, unit in listed(card.army, "units") if unit.get("transport") and n != own
        }
        if transports:
            card.option("embarked_in", _("Embarked"), {"": _("No"), **transports})
        if card.has("transport", _("It is a transport"), {"capacity": 10}):
            with card.within("transport"):
                card.amount("capacity", _("Capacity"), (0, 1000), _("In figures."))
                card.amount(
                    "firing_points", _("Firing points"), (0, 1000), _("How many passengers can shoot."), 0
                )
                card.flag("must_disembark", _("Passengers leave on arrival"), _("As from a drop pod."))

    def _fill_abilities(self, card: EntryPage) -> None:
        card.heading(_("Abilities"))
        for index in range(len(card.get("abilities", []))):
            remove = card.without("abilities", index)
            with card.within("abilities", index):
                card.removable(
                    card.id_of("row"), remove, partial(card.words, "name", _("Name"), usual=_("Ability"))
                )
                card.words("text", _("Text"), longest=1000)
                # Its box shows one line.
                if len(text := localised(card.get("text", ""))) > 30:
                    card.note(text)
        tip = _("They are shown on its sheet, and the players apply them (A32).")
        card.more("abilities", _("Add an ability"), {"name": _("Ability")}, 50, tip)
