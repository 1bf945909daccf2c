"""The part of an army file that every game shares."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, Strict

from vtt.files.documents.forms import (
    FORMAT,
    BaseSize,
    Form,
    Id,
    Keywords,
    RuleIds,
    Size,
    Switch,
    Whole,
    Words,
)
from vtt.wording.language import _


def _colour(code: str) -> str:
    if not re.fullmatch("#?[0-9A-Fa-f]{6}", code):
        raise ValueError(_('Give a colour as red, green and blue, such as "#55603A".'))
    return "#" + code[-6:].upper()


Paint = Annotated[str, Strict(), AfterValidator(_colour)]


class AnyProfileForm(Form):
    """What a profile has in every game: a name, a base, a height and a token picture."""

    name: Words | None = None
    base: BaseSize
    height: Size | None = None
    token: Annotated[str, Strict(), Field(min_length=1, max_length=255)] | None = None
    keywords: Keywords = []
    special_rules: RuleIds = []


class AnyUnitForm(Form):
    """What a unit has in every game: an id, a name, a colour, and its part in a mission."""

    id: Id
    name: Words | None = None
    colour: Paint | None = None
    arrives: Annotated[Whole, Field(ge=1, le=1000)] | None = None
    commander: Switch = False
    keywords: Keywords = []
    special_rules: RuleIds = []


class AnyArmyForm(Form):
    """The keys that every game's army file has."""

    format: Whole = FORMAT
    name: Words | None = None
    description: Words = ""
    colour: Paint | None = None
    keywords: Keywords = []
