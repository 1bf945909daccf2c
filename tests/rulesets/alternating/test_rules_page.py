"""docs/rules-alternating.md keeps up with the engine."""

import json
import re
from pathlib import Path
from typing import get_type_hints

from vtt.files.strict import plain
from vtt.rulesets.alternating.settings import DEFAULT_RULES, Rules

PAGE = (Path(__file__).parents[3] / "docs" / "rules-alternating.md").read_text("utf-8")


def test_every_setting_is_listed_with_its_default_and_its_rule():
    hints = get_type_hints(Rules, include_extras=True)
    listed = re.findall(r"^\| `(\S+)` \| (.+?) \| (\w+) \|", PAGE.partition("## Settings")[2], re.MULTILINE)
    assert set(listed) == {
        (
            name,
            f"{value:g}" if isinstance(value, float) else json.dumps(value),
            hints[name].__metadata__[-1].rule,
        )
        for name, value in plain(DEFAULT_RULES).items()
    }


def test_every_rule_is_stated():
    stated = re.findall(r"^\| (A\d+) \|", PAGE.partition("## Rulings")[0], re.MULTILINE)
    assert stated == [f"A{n}" for n in range(1, 33)]
