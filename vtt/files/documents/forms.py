"""The part of a scenario file that every game shares."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    Strict,
    ValidationError,
    field_validator,
    model_validator,
)

from vtt.analysis.planning.plans import MOST_PLANS
from vtt.catalogue import GAMES
from vtt.engine.settings import LONGEST
from vtt.engine.setup import Edge, Text
from vtt.engine.terrain import MOST_STOREYS, Cover, Look, Movement, Screening, Theme
from vtt.files.text.problems import BadInput, bad_input, problems_of
from vtt.files.text.spellings import Measure
from vtt.geometry.bases import Base
from vtt.wording.language import _

FORMAT = 1
LARGEST_TABLE, MOST_PIECES, MOST_CORNERS = 2000, 5000, 5000
MOST_CORNERS_IN_ALL = 100_000


def _text(value: Any) -> Text:
    wordings = list(value.values()) if isinstance(value, dict) else [value]
    if not wordings or not all(isinstance(wording, str) and len(wording) <= 5000 for wording in wordings):
        raise ValueError(_("Give text of up to 5000 characters, or a table with one for each language."))
    if isinstance(value, str):
        return value
    # A key written after a [briefing] header lands in it, and would otherwise vanish.
    if strays := [key for key in value if not re.fullmatch(r"[a-z]{2,3}([-_]\w+)?", key)]:
        raise ValueError(_("“{name}” is not a language code, such as “en” or “fr”.", name=strays[0][:60]))
    return dict(value)


def require_few_corners(count: int) -> None:
    """Raises `ValueError` if a table's terrain has too many corners in all."""
    if count > MOST_CORNERS_IN_ALL:
        limits = {"most": MOST_CORNERS_IN_ALL, "count": count}
        raise ValueError(_("The terrain takes at most {most} points in all, not {count}.", **limits))


Number = Annotated[float, Strict()]
Whole = Annotated[int, Strict()]
Switch = Annotated[bool, Strict()]
# In the table's unit.
Length = Annotated[Number, Measure.LENGTH]
Angle = Annotated[Number, Measure.DEGREES]
Coordinate = Annotated[Length, Field(ge=-LONGEST, le=LONGEST)]
Size = Annotated[Length, Field(ge=0.1, le=LONGEST)]
Points = Annotated[Whole, Measure.POINTS, Field(ge=0, le=1000)]
Spot = tuple[Coordinate, Coordinate]
Id = Annotated[str, Strict(), Field(min_length=1, max_length=80)]
Words = Annotated[Text, PlainValidator(_text, json_schema_input_type=str | dict[str, str])]
Arc = Annotated[Angle, Field(gt=0, le=360)]
Millimetres = Annotated[Number, Measure.MILLIMETRES, Field(ge=5, le=1000)]
Keywords = Annotated[list[Id], Field(max_length=50)]
# The ids of the special rules that something has.
RuleIds = Annotated[list[Id], Field(max_length=100)]


class Form(BaseModel):
    """The keys that one table of a file may hold, with their types and limits. Any other key is refused."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True, defer_build=True)


F = TypeVar("F", bound=Form)


def validated(form: type[F], document: Mapping[str, Any]) -> F:
    """The document as an instance of `form`. Raises `BadInput`, with every fault."""
    try:
        return form.model_validate(document)
    except ValidationError as error:
        raise BadInput(problems_of(error, form)) from error


def require_format(document: Mapping[str, Any]) -> None:
    """Raises `BadInput` for a file of another format.

    It is asked first, since the keys of a later format would all be reported as unknown.
    """
    version = document.get("format", FORMAT)
    if isinstance(version, int) and version != FORMAT:
        cause = _("This version reads format {known}, not format {given}.", known=FORMAT, given=version)
        raise bad_input("format", cause)


class BaseForm(Form):
    """A figure's base, in millimetres: exactly one of the three shapes."""

    round: Millimetres | None = None
    oval: tuple[Millimetres, Millimetres] | None = None
    rectangle: tuple[Millimetres, Millimetres] | None = None

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if sum(size is not None for size in (self.round, self.oval, self.rectangle)) != 1:
            raise ValueError(_("A base is a diameter, or one of “oval” and “rectangle” with two lengths."))
        return self

    def base(self, millimetres: float) -> Base:
        """The base, measured in the table's unit. `millimetres` is the length of that unit."""
        if self.round:
            return Base("round", self.round / millimetres, self.round / millimetres)
        length, width = self.oval or self.rectangle or (0, 0)
        return Base("oval" if self.oval else "rectangle", length / millimetres, width / millimetres)


BaseSize = Annotated[
    BaseForm,
    BeforeValidator(
        lambda size: size if isinstance(size, dict) else {"round": size},
        json_schema_input_type=Millimetres | BaseForm,
    ),
]


class TableForm(Form):
    """A scenario's `[table]`: its size, its look, and the heading along which its wind blows."""

    width: Annotated[Length, Field(ge=1, le=LARGEST_TABLE)]
    height: Annotated[Length, Field(ge=1, le=LARGEST_TABLE)]
    theme: Theme | None = None
    wind: Annotated[Angle, Field(ge=-360, le=360)] = 0


class PictureForm(Form):
    """A scenario's `[picture]`: the file laid under the table, and where it lies."""

    file: Annotated[str, Strict(), Field(min_length=1, max_length=255)]
    at: Spot = (0, 0)
    width: Size
    height: Size
    angle: Annotated[Angle, Field(ge=-360, le=360)] = 0


class TraitsForm(Form):
    """The traits of terrain that a kind or a single piece may change."""

    look: Look | None = None
    movement: Movement | None = None
    sight: Screening | None = None
    cover: Cover | None = None
    infantry_pass: Switch | None = None


class KindForm(TraitsForm):
    """An entry of `kinds`: changes to a kind of terrain, or a new kind that is `like` another."""

    like: Id | None = None
    special_rules: RuleIds = []


class HeightsForm(Form):
    """The heights of a scenario's kind, or of a single piece."""

    height: Size | None = None
    elevation: Annotated[Length, Field(ge=0, le=LONGEST)] | None = None
    storeys: Annotated[Whole, Field(ge=1, le=MOST_STOREYS)] | None = None
    sight_depth: Size | None = None


class ScenarioKindForm(KindForm, HeightsForm):
    """An entry of a scenario's `kinds`. Heights belong to a table, so a variant's kinds have none."""


class OpeningForm(Form):
    """A door, a window or a breach, between two points of a wall."""

    kind: Literal["door", "window", "breach"]
    points: tuple[Spot, Spot]


class PieceForm(TraitsForm, HeightsForm):
    """A piece of terrain. With a `width`, its points are the middle line of a strip.

    The `side` that laid it may keep it `hidden`, or alone know that it is a `dummy`.
    """

    id: Id | None = None
    kind: Id
    points: Annotated[list[Spot], Field(min_length=2, max_length=MOST_CORNERS)]
    width: Size | None = None
    openings: Annotated[list[OpeningForm], Field(max_length=500)] = []
    special_rules: RuleIds = []
    side: Id | None = None
    hidden: Switch = False
    dummy: Switch = False


class ObjectiveForm(Form):
    """An objective: where it is, what it is worth, to which `side` alone, and whether only `at_end`."""

    at: Spot
    points: Points = 1
    name: Words = ""
    side: Id | None = None
    at_end: Switch = False


class ExitForm(Form):
    """A side's `exit`: the edge by which its units may leave, and what each then scores."""

    edge: Edge
    points: Points = 1


class MissionForm(Form):
    """A scenario's `[mission]`: the points of each bonus, and how the game may end."""

    first_kill: Points = 0
    commander: Points = 0
    enemy_zone: Points = 0
    sudden_death: Points = 0
    extra_turns: Annotated[Whole, Field(ge=0, le=10)] = 0
    extra_turn_on: Annotated[Whole, Field(ge=2, le=6)] = 4


class FigureForm(Form):
    """An entry of a unit's `figures`: `count` figures of one profile."""

    profile: Id
    at: Spot | None = None
    facing: Angle = 0
    level: Annotated[Whole, Field(ge=0, lt=MOST_STOREYS)] = 0
    count: Annotated[Whole, Field(ge=1, le=100)] = 1


class SideForm(Form):
    """What a side has in every game: a name, a table edge and a deployment zone."""

    id: Id
    name: Words | None = None
    edge: Edge | None = None
    zone: Annotated[list[Spot], Field(min_length=3, max_length=500)] | None = None
    exit: ExitForm | None = None
    keywords: Keywords = []
    special_rules: RuleIds = []


class ScenarioForm(Form):
    """The keys that every game's scenario file has."""

    format: Whole = FORMAT
    ruleset: str
    title: Words | None = None
    place: Words = ""
    briefing: Words = ""
    teaching: Switch = False
    turns: Annotated[Whole, Field(ge=1, le=1000)] = 6
    table: TableForm
    picture: PictureForm | None = None
    variant: Id | None = None
    rules: dict[str, Any] = {}
    kinds: dict[str, ScenarioKindForm] = {}
    terrain: Annotated[list[PieceForm], Field(max_length=MOST_PIECES)] = []
    objectives: Annotated[list[ObjectiveForm], Field(max_length=100)] = []
    kill_points: Points = 0
    mission: MissionForm = MissionForm()
    # The planning table reads these, and checks them.
    plans: Annotated[list[dict[str, Any]], Field(max_length=MOST_PLANS)] = []

    @field_validator("terrain", mode="before")
    @classmethod
    def _few_corners(cls, terrain: Any) -> Any:
        if isinstance(terrain, list):
            outlines = (piece.get("points") for piece in terrain if isinstance(piece, dict))
            require_few_corners(sum(len(points) for points in outlines if isinstance(points, list)))
        return terrain


class VariantForm(Form):
    """A variant file: the house rules and kinds of terrain that differ from the standard."""

    format: Whole = FORMAT
    ruleset: Literal[*GAMES]  # type: ignore[valid-type]
    name: Words = ""
    description: Words = ""
    rules: dict[str, Any] = {}
    kinds: dict[str, KindForm] = {}
    # Each game's own form says what these may hold.
    special_rules: dict[str, Any] = {}
