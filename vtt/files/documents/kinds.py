"""Which form a hand-written file is meant to fill."""

from collections.abc import Mapping
from typing import Any, Literal

from vtt.files.armies.finding import ruleset_of_army
from vtt.files.documents.forms import Form, VariantForm
from vtt.files.text.spellings import folded
from vtt.games.action_points.files.forms import SkirmishArmyForm, SkirmishForm
from vtt.games.alternating.files.forms import ArmyForm, BattleForm

Kind = Literal["scenario", "army", "variant"]

FORMS: Mapping[tuple[Kind, str], type[Form]] = {
    ("scenario", "action-points"): SkirmishForm,
    ("scenario", "alternating"): BattleForm,
    ("army", "action-points"): SkirmishArmyForm,
    ("army", "alternating"): ArmyForm,
    ("variant", "action-points"): VariantForm,
    ("variant", "alternating"): VariantForm,
}
_TELLING_KEYS: Mapping[Kind, set[str]] = {
    "scenario": {"table", "sides", "terrain"},
    "army": {"units", "profiles", "army-points"},
    "variant": {"rules", "kinds", "name", "description"},
}


def role_of(document: Mapping[str, Any]) -> Kind:
    keys = set(map(folded, document))
    return next((kind for kind, telling in _TELLING_KEYS.items() if telling & keys), "scenario")


def kind_of(document: Mapping[str, Any]) -> tuple[Kind, str] | None:
    """Its key in `FORMS`, however it is spelt."""
    top, kind = {folded(key): value for key, value in document.items()}, role_of(document)
    ruleset = top.get("ruleset", ruleset_of_army(top) if kind == "army" else "")
    key = kind, folded(ruleset) if isinstance(ruleset, str) else ""
    return key if key in FORMS else None
