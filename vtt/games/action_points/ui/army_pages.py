"""The army editor's pages for the action-points game."""

from string import ascii_lowercase
from typing import get_args

from vtt.files.armies.listing import Document
from vtt.files.editing.armies import Kind
from vtt.files.editing.entries import Entry, changed
from vtt.games.action_points.files.forms import Glyph
from vtt.games.action_points.rules.forces import Experience
from vtt.games.action_points.rules.settings import DEFAULT_RULES
from vtt.games.action_points.wording.terms import term
from vtt.ui.armies.entry_page import EntryPage
from vtt.ui.armies.pages import ArmyEditorPages
from vtt.wording.language import _
from vtt.wording.numbers import decimal
from vtt.wording.terms import capitalised


def _with_consistent_teams(unit: Entry) -> Entry:
    """The unit with a team for every figure if it is flexible, and names only for the teams in use."""
    rows = unit.get("figures", [])
    if unit.get("doctrine") == "flexible" and (teams := [row["team"] for row in rows if row.get("team")]):
        rows = [{**row, "team": row.get("team") or teams[-1]} for row in rows]
    used = {row.get("team") for row in rows}
    names = {team: name for team, name in unit.get("teams", {}).items() if team in used}
    mended: Entry = changed(unit, [], figures=rows or None, teams=names or None)
    return mended


class ActionPointsArmyPages(ArmyEditorPages):
    """The editor's fields for this game's weapons, profiles and units."""

    glyphs = get_args(Glyph)

    def starter(self, kind: Kind) -> Entry:
        starters: dict[Kind, Entry] = {
            "units": {"name": _("Squad")},
            "profiles": {"name": _("Rifleman"), "base": 25},
            "weapons": {"name": _("Rifle"), "range": 60, "rate": 1, "accuracy": 5},
        }
        return starters[kind]

    def mended(self, army: Document) -> Document:
        return {**army, "units": [_with_consistent_teams(unit) for unit in army.get("units", [])]}

    def caption(self, kind: Kind, entry: Entry) -> str:
        if kind == "weapons":
            return _(
                "{range} cm · rate {rate} · accuracy {accuracy}",
                range=decimal(reach, "0.##") if isinstance(reach := entry["range"], float) else reach,
                rate=entry["rate"],
                accuracy=entry["accuracy"],
            )
        if entry.get("dummy"):
            return _("A dummy: only a marker")
        leader = [] if entry.get("leader") is None else [_("leader")]
        return " · ".join([super().caption(kind, entry), term(entry.get("experience", "trained")), *leader])

    def fill_weapon(self, card: EntryPage) -> None:
        card.amount(
            "range",
            _("Range (cm)"),
            (0.1, 10_000),
            _("A pistol reaches about 12, and a rifle 60."),
            step=5,
            whole=False,
            unit="cm",
        )
        card.amount(
            "rate",
            _("Rate of fire"),
            (1, 100),
            _("The dice that it rolls: 1 for a rifle, 3 for a machine gun."),
        )
        card.amount("accuracy", _("Accuracy"), (0, 10), _("A D10 must not exceed it, so higher is better."))
        card.amount("penetration", _("Penetration"), (0, 100), _("The most armour that it hurts."), 0)
        if card.has("uses", _("Limited ammunition"), 1, _("It is kept for when nothing else will do.")):
            card.amount("uses", _("Uses"), (1, 99), _("How many times each figure may fire it in a game."))
        self.fill_arc(card)

    def fill_profile(self, card: EntryPage) -> None:
        mobilities = {"foot": _("On foot"), "tracked": _("Tracked"), "wheeled": _("Wheeled")}
        card.option("mobility", _("Mobility"), mobilities, _("Tracks or wheels make it a vehicle."), "foot")
        card.amount("armour", _("Armour"), (0, 100), _("The least penetration that hurts it."), 0)
        self.fill_weapons_carried(card)
        super().fill_profile(card)

    def fill_unit(self, card: EntryPage) -> None:
        levels = {code: capitalised(term(code)) for code in get_args(Experience)}
        card.option(
            "experience", _("Experience"), levels, _("Seasoned troops pass more of their tests."), "trained"
        )
        doctrines = {"rigid": _("Rigid: one team"), "flexible": _("Flexible: several teams")}
        card.option(
            "doctrine",
            _("Doctrine"),
            doctrines,
            _("The teams of a flexible unit move and fire apart."),
            "rigid",
        )
        self.fill_figures(card)
        if card.get("doctrine") == "flexible":
            teams = dict.fromkeys(row["team"] for row in card.get("figures", []) if row.get("team"))
            with card.within("teams"):
                for team in teams:
                    card.words(team, _("Name of team {team}", team=capitalised(team)))
        self._fill_command(card)
        card.amount("cards", _("Cards in the pile"), (1, 6), _("It acts once a turn for each."), 1)
        card.heading(_("Transport"))
        if card.has("transport", _("It carries troops"), {"capacity": 8}, _("For a half-track or a lorry.")):
            with card.within("transport"):
                card.amount("capacity", _("Seats"), (1, 100), _("The most figures that it carries."))
        card.heading(_("Camouflage"))
        card.flag("camouflaged", _("Camouflaged if deployed in cover"), _("The enemy sees only a marker."))
        card.flag("dummy", _("A dummy: only a marker"), _("A bluff, which vanishes once it is spotted."))
        super().fill_unit(card)

    def fill_member(self, card: EntryPage, rows: list[Entry]) -> None:
        """Adds the choice of a team, for a figure of a flexible unit."""
        editor = card.editor
        if editor.entry.get("doctrine") != "flexible":
            return
        teams = list(dict.fromkeys(row.get("team") or "a" for row in rows))
        spare = [letter for letter in ascii_lowercase if letter not in teams][:1]
        place, own = editor.place, card.table

        def join(team: str) -> None:
            figures = [{**row, "team": team if row is own else row.get("team") or "a"} for row in rows]
            editor.put(place, [], figures=figures)

        options = {team: capitalised(team) for team in sorted(teams)} | dict.fromkeys(spare, _("A new team"))
        card.pick(card.id_of("team"), _("Team"), options, card.get("team", "a"), join)

    def _fill_command(self, card: EntryPage) -> None:
        rules, usual = DEFAULT_RULES, _("Otherwise the rules give it.")
        card.heading(_("Leader and morale"))
        if card.has("leader", _("It is a leader"), {"aptitude": 1}, _("A leader helps the units around it.")):
            with card.within("leader"):
                card.amount("aptitude", _("Aptitude"), (-10, 10), _("Higher is better."), 0)
                if card.has("radius", _("Its own command radius"), rules.leader_radius, usual):
                    card.amount("radius", _("Radius (cm)"), (0, 10_000), step=5, whole=False, unit="cm")
        if card.has("morale", _("Its own morale"), rules.morale, usual):
            card.amount("morale", _("Morale"), (0, 10), _("A D10 must not exceed it, so higher is better."))
        if card.has("pa", _("Its own action points"), rules.fixed_pa.trained, usual):
            card.amount(
                "pa", _("Action points"), (1, 20), _("Used when the rules fix them, instead of rolling.")
            )
