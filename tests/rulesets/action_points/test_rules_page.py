"""docs/rules-action-points.md keeps up with the engine."""

import json
import re
from pathlib import Path
from typing import get_type_hints

from vtt.files.strict import plain
from vtt.rulesets.action_points.settings import DEFAULT_RULES, Rules

PAGE = (Path(__file__).parents[3] / "docs" / "rules-action-points.md").read_text("utf-8")


def shown(value):
    if isinstance(value, dict):
        return ", ".join(f"{key} {shown(entry)}" for key, entry in value.items())
    return f"{value:g}" if isinstance(value, float) else json.dumps(value)


def test_every_setting_is_listed_with_its_default_and_its_rule():
    clauses = {
        name: hint.__metadata__[-1] for name, hint in get_type_hints(Rules, include_extras=True).items()
    }
    defaults = plain(DEFAULT_RULES)
    defaults |= {f"speeds.{mobility}": speeds for mobility, speeds in defaults.pop("speeds").items()}
    listed = re.findall(r"^\| `(\S+)` \| (.+?) \| (\w+) \|", PAGE.partition("## Settings")[2], re.MULTILINE)
    assert set(listed) == {
        (name, shown(value), clauses[name.split(".")[0]].rule) for name, value in defaults.items()
    }


def test_every_rule_is_stated():
    stated = re.findall(r"^\| ([TB]\d+) \|", PAGE.partition("## Rulings")[0], re.MULTILINE)
    assert stated == [f"T{n}" for n in range(1, 13)] + [f"B{n}" for n in range(1, 19)]
