"""Building the units of an action-points game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from vtt.engine.offers import refusal_of
from vtt.engine.position import Transport
from vtt.engine.setup import PROBE_MILLIMETRES, Side
from vtt.engine.terrain import MILLIMETRES
from vtt.files.scenarios.starting_position import FigurePlacer, check_arrival
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import Keys, unknown
from vtt.games.action_points.files.forms import (
    ActionPointsSideForm,
    MemberForm,
    ProfileForm,
    UnitForm,
    WeaponForm,
)
from vtt.games.action_points.rules.forces import Figure, Leader, Profile, Team, Unit, Weapon
from vtt.games.action_points.rules.movement.transports import require_seats
from vtt.games.action_points.rules.position import END_OF_TURN, MARKER_PREFIX, Skirmish
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.geometry.bases import Base
from vtt.wording.language import N_, _
from vtt.wording.names import Ids
from vtt.wording.refusals import refusal_text

_UNIT = MILLIMETRES[ACTION_POINTS.unit]
_DUMMY_PROFILE = Profile(id="", name="?", base=Base.round(PROBE_MILLIMETRES / _UNIT), glyph="help")


class SideList(NamedTuple):
    """One side's list of units, with their profiles. `keys` is where the file has it."""

    side: ActionPointsSideForm
    units: Sequence[UnitForm]
    profiles: Mapping[str, Profile]
    keys: Keys


def build_profiles(
    profiles: Mapping[str, ProfileForm], weapons: Mapping[str, WeaponForm], findings: ProblemCollector
) -> dict[str, Profile]:
    """The profiles by id, with their weapons. An unknown weapon goes in `findings`."""
    return {name: _profile(name, form, weapons, findings) for name, form in profiles.items()}


def _profile(
    name: str, form: ProfileForm, known: Mapping[str, WeaponForm], findings: ProblemCollector
) -> Profile:
    weapons = []
    for index, weapon in enumerate(form.weapons):
        if weapon in known:
            weapons.append(
                Weapon(
                    id=weapon,
                    name=known[weapon].name or weapon,
                    **known[weapon].model_dump(exclude={"name", "special_rules"}),
                )
            )
        else:
            cause = unknown(N_("Unknown weapon “{name}”."), weapon, list(known))
            findings.add(["profiles", name, "weapons", index], cause)
    on_foot = "machine-gun" if any(weapon.rate > 2 for weapon in weapons) else "rifle"
    return Profile(
        id=name,
        name=form.name or name,
        base=form.base.base(_UNIT),
        glyph=form.glyph or {"foot": on_foot, "tracked": "tank", "wheeled": "truck"}[form.mobility],
        vehicle=form.mobility != "foot",
        weapons=tuple(weapons),
        mobility=form.mobility,
        armour=form.armour,
        keywords=tuple(form.keywords),
        height=form.height,
    )


class UnitBuilder:
    """Builds the units, teams and figures of the sides' lists, and reports their faults to `findings`."""

    def __init__(self, side_lists: Sequence[SideList], kill_points: int, findings: ProblemCollector) -> None:
        self._kill_points, self._findings = kill_points, findings
        self.units: dict[str, Unit] = {}
        self.teams: dict[str, Team] = {}
        self.figures: dict[str, Figure] = {}
        self.placer = FigurePlacer(findings)
        self.camouflaged: list[str] = []
        self._riders: list[tuple[UnitForm, Keys]] = []
        for side_list in side_lists:
            for index, unit in enumerate(side_list.units):
                self._unit(side_list, unit, [*side_list.keys, "units", index])

    def check_rides(self, position: Skirmish) -> None:
        """B19: reports each passenger whose transport is unknown, or cannot carry it."""
        for form, keys in self._riders:
            side, carrier = self.units[form.id].side, self.units.get(form.embarked_in or "")
            teams = [name for name, team in self.teams.items() if team.unit == form.id]
            if carrier is None:
                known = [name for name, unit in self.units.items() if unit.transport and unit.side == side]
                cause = unknown(N_("Unknown transport “{name}”."), form.embarked_in or "", known)
                self._findings.add([*keys, "embarked_in"], cause)
            elif form.arrives and form.arrives != carrier.arrives:
                cause = _(
                    "A passenger arrives with its transport: give “arrives” to “{name}”.", name=carrier.id
                )
                self._findings.add([*keys, "arrives"], cause)
            elif any(entry.at for entry in form.figures):
                self._findings.add([*keys, "embarked_in"], _("A figure in reserve or embarked has no “at”."))
            elif form.dummy or form.camouflaged or carrier.id in self.camouflaged:
                self._findings.add(
                    [*keys, "embarked_in"], _("Neither passengers nor their transport can be camouflaged.")
                )
            elif refusals := [
                r for t in teams if (r := refusal_of(partial(require_seats, position, t, carrier.id)))
            ]:
                self._findings.add(
                    [*keys, "embarked_in"], f"{refusal_text(refusals[0], Ids(position))} (B19)"
                )

    def with_secrecy(self, side: Side) -> Side:
        """The side, marked to deploy in secret if it has a figure to deploy that may be camouflaged."""
        waiting = (self.units[f.unit] for name, f in self.figures.items() if name not in self.placer.poses)
        riders = [form.id for form, _keys in self._riders]
        deployed = (unit for unit in waiting if not unit.arrives and unit.id not in riders)
        return replace(side, deploys_in_secret=any(u.side == side.id and u.may_camouflage for u in deployed))

    def _unit(self, side_list: SideList, form: UnitForm, keys: Keys) -> None:
        self._findings.claim([*keys, "id"], "unit", form.id)
        if form.id == END_OF_TURN or form.id.startswith(MARKER_PREFIX) or set(form.id) & {".", ":"}:
            self._findings.add(
                [*keys, "id"], _("“{name}” is reserved, or holds a dot or a colon.", name=form.id)
            )
        if form.id in self.units:
            return
        side = side_list.side
        kill_points = self._kill_points if form.kill_points is None else form.kill_points
        self.units[form.id] = Unit(
            id=form.id,
            side=side.id,
            name=form.name or form.id,
            colour=form.colour or "",
            leader=Leader(**dict(form.leader)) if form.leader else None,
            may_camouflage=side.may_camouflage or form.camouflaged or form.dummy,
            kill_points=0 if form.dummy else kill_points,
            transport=Transport(capacity=form.transport.capacity) if form.transport else None,
            arrives=form.arrives or 0,
            **form.model_dump(
                include={"dummy", "experience", "morale", "pa", "doctrine", "cards", "commander"}
            ),
        )
        check_arrival(form, form.figures, keys, self._findings)
        self._riders += [(form, keys)] * bool(form.embarked_in)
        if form.arrives and (form.dummy or form.camouflaged):
            self._findings.add([*keys, "arrives"], _("A unit that arrives later comes on in plain sight."))
        if form.state != "steady" and (form.arrives or form.embarked_in):
            self._findings.add([*keys, "state"], _("A unit that is off the table is steady."))
        if form.at and (form.figures or not form.dummy):
            self._findings.add([*keys, "at"], _("Only a dummy with no figures has its own “at”."))
        if form.dummy and not form.figures:
            self._add_figure(form, _DUMMY_PROFILE, MemberForm(profile="?", at=form.at), keys, f"{form.id}.1")
        self._figures(form, side_list.profiles, keys)

    def _figures(self, unit: UnitForm, profiles: Mapping[str, Profile], keys: Keys) -> None:
        teams = list(dict.fromkeys(form.team for form in unit.figures if form.team))
        for name in sorted(unit.teams.keys() - teams):
            self._findings.add(
                [*keys, "teams", name], unknown(N_("No figure is in team “{name}”."), name, teams)
            )
        if unit.dummy and not unit.figures:
            return
        for names, form, place in self.placer.named_entries(unit.id, unit.figures, profiles, keys):
            if unit.doctrine == "flexible" and teams and not form.team:
                self._findings.add(place, _("In a flexible unit with teams, every figure needs a “team”."))
                continue
            for name in names:
                self._add_figure(unit, profiles[form.profile], form, place, name)

    def _add_figure(self, unit: UnitForm, profile: Profile, form: MemberForm, keys: Keys, name: str) -> None:
        """Adds one figure, and its team if that is new."""
        side = self.units[unit.id].side
        team = f"{unit.id}:{form.team}" if unit.doctrine == "flexible" and form.team else unit.id
        if team not in self.teams:
            called = "" if team == unit.id else unit.teams.get(form.team or "", "")
            self.teams[team] = Team(
                id=team, unit=unit.id, side=side, name=called, state=unit.state, embarked_in=unit.embarked_in
            )
            if unit.camouflaged or unit.dummy:
                self.camouflaged.append(team)
        self.placer.place_figure(name, form, keys)
        self.figures[name] = Figure(id=name, side=side, unit=unit.id, team=team, profile=profile)
