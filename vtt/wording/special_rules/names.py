"""What special rules, and the things that they name, are called."""

from collections.abc import Iterable, Mapping

from vtt.engine.position import Position
from vtt.engine.rolls import RULE_CAUSE
from vtt.engine.special.records import BY_REFEREE, UNKNOWN_RULE, SpecialRule
from vtt.wording.language import N_, _, localised
from vtt.wording.terms import capitalised, term

_UNNAMED = {BY_REFEREE: N_("Referee"), UNKNOWN_RULE: N_("Hidden rule")}
# Those that a game gives by itself. Any other keyword is the player's own word.
_KEYWORDS = {
    "infantry": N_("infantry"),
    "vehicle": N_("vehicle"),
    "monster": N_("monster"),
    "character": N_("character"),
    "leader": N_("leader"),
    "spotter": N_("spotter"),
    "tracked": N_("tracked"),
    "wheeled": N_("wheeled"),
}


def rule_name(position: Position, rule_id: str) -> str:
    """The name of the rule with that id. One that was removed in play keeps the name that it had."""
    if rule_id in _UNNAMED:
        return _(_UNNAMED[rule_id])
    rule = next((rule for rule in position.special_rules if rule.id == rule_id), None)
    return name_of(rule or SpecialRule(id=rule_id, name=position.former_rules.get(rule_id, "")))


def name_of(rule: SpecialRule) -> str:
    """A rule's own name, or else its id as words."""
    return localised(rule.name) or as_words(rule.written_id)


def rule_names(position: Position, rule_ids: Iterable[str]) -> str:
    """The names of those rules, each once."""
    return ", ".join(dict.fromkeys(rule_name(position, rule_id) for rule_id in rule_ids))


def cause_name(position: Position, cause: str, terms: Mapping[str, str]) -> str:
    """What a modifier is for: a special rule, or one of a game's own `terms`."""
    if cause.startswith(RULE_CAUSE):
        return rule_name(position, cause.removeprefix(RULE_CAUSE))
    return term(cause, terms)


def as_words(code: str) -> str:
    return capitalised(code.replace("-", " ").replace("_", " "))


def keyword_name(keyword: str) -> str:
    return _(_KEYWORDS[keyword.casefold()]) if keyword.casefold() in _KEYWORDS else keyword
