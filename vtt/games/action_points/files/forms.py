"""The part of a scenario file that belongs to the action-points game."""

from typing import Annotated, Literal

from pydantic import Field

from vtt.engine.settings import LONGEST
from vtt.files.armies.forms import AnyArmyForm, AnyProfileForm, AnyUnitForm
from vtt.files.documents.forms import (
    Arc,
    FigureForm,
    Form,
    Id,
    Length,
    Points,
    RuleIds,
    ScenarioForm,
    SideForm,
    Size,
    Spot,
    Switch,
    VariantForm,
    Whole,
    Words,
)
from vtt.files.special_rules.forms import rules_table
from vtt.games.action_points.rules.forces import Doctrine, Experience, Mobility, State
from vtt.games.action_points.rules.special.vocabulary import VOCABULARY

Glyph = Literal[
    "rifle",
    "smg",
    "machine-gun",
    "sergeant",
    "leader",
    "anti-tank",
    "mortar",
    "sniper",
    "tank",
    "half-track",
    "truck",
]
# B1: what a D10 must not exceed.
Score = Annotated[Whole, Field(ge=0, le=10)]
Armour = Annotated[Whole, Field(ge=0, le=100)]
SpecialRules = rules_table(VOCABULARY)


class WeaponForm(Form):
    """An entry of `weapons`."""

    name: Words | None = None
    range: Size
    rate: Annotated[Whole, Field(ge=1, le=100)]
    accuracy: Score
    penetration: Armour = 0
    arc: Arc | None = None
    uses: Annotated[Whole, Field(ge=0, le=99)] = 0
    special_rules: RuleIds = []


class ProfileForm(AnyProfileForm):
    """An entry of `profiles`: a kind of figure, and the ids of its weapons."""

    glyph: Glyph | None = None
    weapons: Annotated[list[Id], Field(max_length=20)] = []
    mobility: Mobility = "foot"
    armour: Armour = 0


class LeaderForm(Form):
    """A unit's `leader`: his radius of command and his aptitude."""

    radius: Annotated[Length, Field(ge=0, le=LONGEST)] | None = None
    aptitude: Annotated[Whole, Field(ge=-10, le=10)] = 0


class MemberForm(FigureForm):
    """An entry of a unit's `figures`, with the team that they are in."""

    team: Id | None = None


class TransportForm(Form):
    """A unit's `transport`: how many figures it carries."""

    capacity: Annotated[Whole, Field(ge=1, le=100)]


class UnitForm(AnyUnitForm):
    """An entry of `units`. Only a dummy with no figures has its own `at`."""

    experience: Experience = "trained"
    morale: Score | None = None
    pa: Annotated[Whole, Field(ge=1, le=20)] | None = None
    doctrine: Doctrine = "rigid"
    state: State = "steady"
    camouflaged: Switch = False
    dummy: Switch = False
    leader: LeaderForm | None = None
    cards: Annotated[Whole, Field(ge=1, le=6)] = 1
    transport: TransportForm | None = None
    embarked_in: Id | None = None
    kill_points: Points | None = None
    teams: dict[str, Words] = {}
    at: Spot | None = None
    figures: Annotated[list[MemberForm], Field(max_length=100)] = []


Units = Annotated[list[UnitForm], Field(max_length=500)]


class ArmyForm(AnyArmyForm):
    """An army file of the action-points game."""

    ruleset: Literal["action-points"]
    weapons: dict[str, WeaponForm] = {}
    profiles: dict[str, ProfileForm] = {}
    special_rules: SpecialRules = {}  # type: ignore[valid-type]
    units: Units = []


class ActionPointsSideForm(SideForm):
    """A side of a scenario. With no `units` of its own, it has those of its `army` file."""

    army: Id | None = None
    may_camouflage: Switch = False
    units: Units | None = None


class ActionPointsScenarioForm(ScenarioForm):
    """A scenario file of the action-points game."""

    weapons: dict[str, WeaponForm] = {}
    profiles: dict[str, ProfileForm] = {}
    special_rules: SpecialRules = {}  # type: ignore[valid-type]
    sides: Annotated[list[ActionPointsSideForm], Field(max_length=2)] = []


class ActionPointsVariantForm(VariantForm):
    """A variant file of this game."""

    special_rules: SpecialRules = {}  # type: ignore[valid-type]
