"""Building the opening position of an action-points game from its scenario."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from vtt.engine.setup import PROBE_MILLIMETRES, Side
from vtt.engine.terrain import MILLIMETRES
from vtt.files.forms import validated
from vtt.files.problems import BadInput, Keys, unknown
from vtt.files.skirmish_forms import MemberForm, ProfileForm, SkirmishForm, SkirmishSideForm, UnitForm
from vtt.files.staging import Roll, heading, house_rules, require_few
from vtt.files.tables import Findings, build_objectives, build_sides, build_table
from vtt.geometry.bases import Base
from vtt.rulesets.action_points import ACTION_POINTS
from vtt.rulesets.action_points.camouflage import concealed
from vtt.rulesets.action_points.forces import Figure, Leader, Profile, Team, Unit, Weapon
from vtt.rulesets.action_points.pile import deck
from vtt.rulesets.action_points.settings import DEFAULT_RULES
from vtt.rulesets.action_points.skirmish import END_OF_TURN, MARKER_PREFIX, Skirmish, SkirmishSetup
from vtt.wording.language import N_, _

_UNIT = MILLIMETRES[ACTION_POINTS.unit]
_PHANTOM = Profile(id="", name="?", base=Base.round(PROBE_MILLIMETRES / _UNIT), glyph="help")


def build_skirmish(document: Mapping[str, Any], title: str, lenient: Findings | None = None) -> Skirmish:
    """`title` is for a scenario that gives none. Raises `BadInput`, or tells `lenient` what it can."""
    form, findings = validated(SkirmishForm, document), lenient or Findings()
    require_few(entry for side in form.sides for unit in side.units for entry in unit.figures)
    rules = house_rules(DEFAULT_RULES, form, findings)
    table = build_table(form, ACTION_POINTS.unit, "countryside", findings)
    muster = _Muster(form, findings)
    first, second = map(muster.with_secrecy, build_sides(form.sides, table, findings))
    setup = SkirmishSetup(
        **heading(form, title),
        table=table,
        sides=(first, second),
        objectives=build_objectives(form, table, findings),
        rules=rules,
    )
    position = Skirmish(
        setup=setup,
        units=muster.units,
        figures=muster.figures,
        teams=muster.teams,
        poses=muster.roll.poses,
        score=dict.fromkeys(setup.side, 0),
    )
    muster.roll.check_room(position)
    if findings.problems and not lenient:
        raise BadInput(findings.problems)
    # Numbered across the table, so that a marker's number says nothing of the army list.
    for team in sorted(filter(position.standing.__contains__, muster.camouflaged), key=position.centre):
        position = concealed(position, team)
    return replace(position, pile=tuple(deck(position)))


class _Muster:
    def __init__(self, form: SkirmishForm, findings: Findings) -> None:
        self._form, self._findings = form, findings
        self.units: dict[str, Unit] = {}
        self.teams: dict[str, Team] = {}
        self.figures: dict[str, Figure] = {}
        self.roll = Roll(findings)
        self.camouflaged: list[str] = []
        self._profiles = {name: self._profile(name, profile) for name, profile in form.profiles.items()}
        for side_index, side in enumerate(form.sides):
            for index, unit in enumerate(side.units):
                self._unit(side, unit, ["sides", side_index, "units", index])

    def with_secrecy(self, side: Side) -> Side:
        waiting = (self.units[f.unit] for name, f in self.figures.items() if name not in self.roll.poses)
        return replace(side, deploys_in_secret=any(u.side == side.id and u.may_camouflage for u in waiting))

    def _profile(self, name: str, form: ProfileForm) -> Profile:
        weapons, known = [], self._form.weapons
        for index, weapon in enumerate(form.weapons):
            if weapon in known:
                weapons.append(
                    Weapon(id=weapon, **{**dict(known[weapon]), "name": known[weapon].name or weapon})
                )
            else:
                cause = unknown(N_("Unknown weapon “{name}”."), weapon, list(known))
                self._findings.add(["profiles", name, "weapons", index], cause)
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
        )

    def _unit(self, side: SkirmishSideForm, form: UnitForm, keys: Keys) -> None:
        self._findings.claim([*keys, "id"], "unit", form.id)
        if form.id == END_OF_TURN or form.id.startswith(MARKER_PREFIX) or set(form.id) & {".", ":"}:
            self._findings.add(
                [*keys, "id"], _("“{name}” is reserved, or holds a dot or a colon.", name=form.id)
            )
        if form.id in self.units:
            return
        kill_points = self._form.kill_points if form.kill_points is None else form.kill_points
        self.units[form.id] = Unit(
            id=form.id,
            side=side.id,
            name=form.name or form.id,
            leader=Leader(**dict(form.leader)) if form.leader else None,
            may_camouflage=side.may_camouflage or form.camouflaged or form.dummy,
            kill_points=0 if form.dummy else kill_points,
            **form.model_dump(include={"dummy", "experience", "morale", "pa", "doctrine"}),
        )
        if form.at and (form.figures or not form.dummy):
            self._findings.add([*keys, "at"], _("Only a dummy with no figures has its own “at”."))
        if form.dummy and not form.figures:
            self._enlist(form, _PHANTOM, MemberForm(profile="?", at=form.at), keys, f"{form.id}.1")
        self._figures(form, keys)

    def _figures(self, unit: UnitForm, keys: Keys) -> None:
        teams = list(dict.fromkeys(form.team for form in unit.figures if form.team))
        for name in sorted(unit.teams.keys() - teams):
            self._findings.add(
                [*keys, "teams", name], unknown(N_("No figure is in team “{name}”."), name, teams)
            )
        if unit.dummy and not unit.figures:
            return
        for names, form, place in self.roll.called(unit.id, unit.figures, self._profiles, keys):
            if unit.doctrine == "flexible" and teams and not form.team:
                self._findings.add(place, _("In a flexible unit with teams, every figure needs a “team”."))
                continue
            for name in names:
                self._enlist(unit, self._profiles[form.profile], form, place, name)

    def _enlist(self, unit: UnitForm, profile: Profile, form: MemberForm, keys: Keys, name: str) -> None:
        side = self.units[unit.id].side
        team = f"{unit.id}:{form.team}" if unit.doctrine == "flexible" and form.team else unit.id
        if team not in self.teams:
            called = "" if team == unit.id else unit.teams.get(form.team or "", "")
            self.teams[team] = Team(id=team, unit=unit.id, side=side, name=called, state=unit.state)
            self.camouflaged += [team] * (unit.camouflaged or unit.dummy)
        self.roll.enter(name, form, keys)
        self.figures[name] = Figure(id=name, side=side, unit=unit.id, team=team, profile=profile)
