"""The part of a scenario file that belongs to the alternating game, and its army files."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from vtt.engine.amounts import ONE
from vtt.files.armies.forms import AnyArmyForm, AnyProfileForm, AnyUnitForm
from vtt.files.documents.forms import (
    Arc,
    FigureForm,
    Form,
    Id,
    Number,
    Points,
    RuleIds,
    ScenarioForm,
    SideForm,
    Switch,
    VariantForm,
    Whole,
    Words,
)
from vtt.files.special_rules.forms import rules_table
from vtt.files.text.spellings import Measure
from vtt.games.alternating.files.datasheets import (
    ArmourPenetration,
    Inches,
    Quantity,
    Skill,
    Strength,
    WeaponStrength,
)
from vtt.games.alternating.rules.forces import NEVER, Enforced, Reserve, UnitType, WeaponType
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY

Glyph = Literal[
    "trooper", "heavy-trooper", "blade", "claw", "psyker", "champion", "jump", "monster",
    "bike", "drone", "swarm", "suit",
    "battle-tank", "carrier", "drop-pod", "walker", "skimmer", "buggy", "beast",
]  # fmt: skip
AbilitySource = Literal["unit", "wargear", "weapon", "power", "detachment", "stratagem"]
Count = Annotated[Whole, Field(ge=0, le=100)]
Wounds = Annotated[Whole, Field(ge=1, le=1000)]
Change = Annotated[Whole, Field(ge=-20, le=20)]
Limit = Annotated[Whole, Measure.POINTS, Field(ge=1, le=1_000_000)]
Ids = Annotated[list[Id], Field(max_length=20)]
SpecialRules = rules_table(VOCABULARY)


class ModeForm(Form):
    """One way to use a weapon: its type, range, shots, Strength, AP and Damage."""

    name: Words | None = None
    type: WeaponType | None = None
    range: Inches = 0
    shots: Quantity = ONE
    strength: Strength = WeaponStrength()
    ap: ArmourPenetration = 0
    damage: Quantity = ONE
    to_hit: Annotated[Whole, Field(ge=-6, le=6)] = 0
    arc: Arc | None = None
    special_rules: RuleIds = []


class WeaponForm(ModeForm):
    """An entry of `weapons`. Its own keys hold for each of its `modes` that does not give them."""

    modes: Annotated[dict[str, ModeForm], Field(max_length=10)] = {}


class ModifiersForm(Form):
    """What a psychic power adds to its target's rolls and characteristics."""

    move: Change = 0
    hit: Change = 0
    wound: Change = 0
    save: Change = 0
    strength: Change = 0
    toughness: Change = 0
    attacks: Change = 0
    leadership: Change = 0


class PowerForm(Form):
    """An entry of `powers`: a psychic power, which is cast on a roll of its `charge` or more."""

    name: Words | None = None
    charge: Annotated[Whole, Measure.TARGET, Field(ge=2, le=12)]
    range: Inches
    target: Literal["enemy", "friend"] = "enemy"
    needs_sight: Switch = True
    mortal_wounds: Quantity | None = None
    modifiers: ModifiersForm | None = None
    keyword: Id | None = None
    nearest: Switch = False
    # Stands for an effect that a special rule, or the players, will apply.
    text: Words | None = None


class PsykerForm(Form):
    """A profile's `psyker`: how many powers it casts and denies, and which it knows."""

    casts: Count = 1
    denies: Count = 1
    powers: Ids = []


class BracketForm(Form):
    """A row of a damage table: the characteristics that hold with `wounds` or fewer left."""

    wounds: Wounds
    move: Inches | None = None
    ws: Skill | None = None
    bs: Skill | None = None
    strength: Quantity | None = None
    attacks: Quantity | None = None


class ProfileForm(AnyProfileForm):
    """An entry of `profiles`: a figure's line of characteristics, and the ids of its weapons."""

    glyph: Glyph | None = None
    move: Inches
    ws: Skill
    bs: Skill
    strength: Quantity
    toughness: Annotated[Whole, Field(ge=1, le=100)]
    wounds: Wounds
    attacks: Quantity
    leadership: Count
    save: Skill
    weapons: Ids = []
    invulnerable: Skill = NEVER
    ignore_wounds: Skill = NEVER
    fly: Switch = False
    psyker: PsykerForm | None = None
    damage_table: Annotated[list[BracketForm], Field(max_length=20)] = []


class TransportForm(Form):
    """A unit's `transport`: how many figures it carries, and how many of them may shoot."""

    capacity: Points
    firing_points: Points = 0
    must_disembark: Switch = False
    only: Annotated[str, Field(max_length=80)] = ""
    bulky: Annotated[dict[str, Annotated[Whole, Field(ge=1, le=20)]], Field(max_length=20)] = {}


class AbilityForm(Form):
    """An ability that a unit's sheet shows as text. The keys after `text` are written by an import."""

    name: Words
    text: Words = ""
    enforced: Enforced = "no"
    left: Annotated[list[Annotated[str, Field(max_length=4001)]], Field(max_length=100)] = []
    source: AbilitySource = "unit"
    of: Annotated[list[Id], Field(max_length=100)] = []
    special_rules: Annotated[list[Id], Field(max_length=100)] = []
    checksum: Annotated[str, Field(max_length=40)] = ""


AnyAbility = Annotated[
    AbilityForm,
    BeforeValidator(
        lambda given: {"name": given} if isinstance(given, str) else given,
        json_schema_input_type=str | AbilityForm,
    ),
]


class MemberForm(FigureForm):
    """An entry of a unit's `figures`, with the wounds that each has lost at the start."""

    wounds_lost: Points = 0


class UnitForm(AnyUnitForm):
    """An entry of `units`."""

    points: Annotated[Number, Measure.POINTS, Field(ge=0, le=100_000)]
    type: UnitType = "infantry"
    entry: Id | None = None
    detachment: Id | None = None
    origin: Id | None = None
    character: Switch = False
    splits: Switch = False
    alert: Switch = False
    reserve: Reserve | None = None
    may_arrive: Annotated[list[Reserve], Field(max_length=10)] = []
    embarked_in: Id | None = None
    transport: TransportForm | None = None
    abilities: Annotated[list[AnyAbility], Field(max_length=100)] = []
    kill_points: Points | None = None
    figures: Annotated[list[MemberForm], Field(max_length=100)]


Units = Annotated[list[UnitForm], Field(max_length=500)]


class ArmouryForm(Form):
    """The weapons, powers, profiles and special rules that an army or a scenario defines."""

    weapons: dict[str, WeaponForm] = {}
    powers: dict[str, PowerForm] = {}
    profiles: dict[str, ProfileForm] = {}
    special_rules: SpecialRules = {}  # type: ignore[valid-type]


class ArmyForm(ArmouryForm, AnyArmyForm):
    """An army file of the alternating game."""

    ruleset: Literal["alternating"] = "alternating"
    army_points: Limit | None = None
    units: Units = []


class AlternatingSideForm(SideForm):
    """A side of a scenario. With no `units` of its own, it has those of its `army` file."""

    army: Id | None = None
    army_points: Limit | None = None
    units: Units | None = None


class AlternatingScenarioForm(ScenarioForm, ArmouryForm):
    """A scenario file of the alternating game."""

    sides: Annotated[list[AlternatingSideForm], Field(max_length=2)] = []


class AlternatingVariantForm(VariantForm):
    """A variant file of this game."""

    special_rules: SpecialRules = {}  # type: ignore[valid-type]
