"""What a team's sheet says of its tokens, its special rules and its keywords."""

from collections.abc import Iterator, Mapping

from vtt.analysis.rules_in_play import HeldRule, rules_on
from vtt.drawing.table.rule_tokens import token_texts
from vtt.engine.position import Position
from vtt.engine.special.bearers import members, unit_of
from vtt.engine.special.records import SpecialRule
from vtt.ui.play.panels.notes import Note
from vtt.ui.play.special_rules.card_rows import rule_of
from vtt.wording.language import N_, _, localised
from vtt.wording.names import Names
from vtt.wording.special_rules.labels import choice_words
from vtt.wording.special_rules.names import keyword_name, rule_name
from vtt.wording.special_rules.sentences import effect_text, rule_text

_SOURCES = {"variant": N_("house rule"), "scenario": N_("scenario rule")}


def token_notes(view: Position, team: str) -> Iterator[Note]:
    """Notes on the team's tokens, and on the effects that it is under for a while."""
    if tokens := token_texts(view, team):
        yield Note(", ".join(tokens), icon="token")
    for token in view.tokens.get(team, ()):
        if token.effect:
            title = f"{rule_name(view, token.name)} · {choice_words(view, 'until', token.until)}"
            yield Note(title, effect_text(view, rule_of(view, token.name), token.effect), "history")


def rule_notes(view: Position, names: Names, team: str, weapons: Mapping[str, str]) -> Iterator[Note]:
    """A note for each rule that bears on the team, and one for its keywords. `weapons` are names by id."""
    by_rule: dict[str, list[HeldRule]] = {}
    # What sets it apart comes before what every unit has.
    for held in sorted(rules_on(view, team), key=lambda held: _is_common(held.rule)):
        by_rule.setdefault(held.rule.id, []).append(held)
    for name, (first, *others) in by_rule.items():
        whose = ", ".join(
            filter(None, dict.fromkeys(_whose(view, names, team, held, weapons) for held in (first, *others)))
        )
        source = _(_SOURCES[first.rule.source]) if first.rule.source in _SOURCES and not whose else ""
        title = " · ".join(filter(None, [rule_name(view, name), whose, source]))
        words = " ".join(filter(None, [rule_text(view, first.rule), localised(first.rule.text)]))
        yield Note(title, words, "aura" if first.how == "aura" else "special")
    figures, unit = members(view, team), view.units[unit_of(view, team)]
    if view.special_rules or unit.keywords or any(view.figures[name].profile.keywords for name in figures):
        keywords = dict.fromkeys(
            [*unit.keywords, *(word for name in figures for word in view.keywords_of(name))]
        )
        yield from [Note(_("Keywords"), ", ".join(map(keyword_name, keywords)))] * bool(keywords)


def _is_common(rule: SpecialRule) -> bool:
    """Whether every unit has the rule, or it is one that sets its side up."""
    return rule.everyone or any(effect.get("on") == "game-start" for effect in rule.effects)


def _whose(view: Position, names: Names, team: str, held: HeldRule, weapons: Mapping[str, str]) -> str:
    """Where a rule comes from, unless it is the whole team's own."""
    profiles = {view.figures[name].profile.id: view.figures[name].profile for name in members(view, team)}
    match held.how:
        case "aura":
            return _("from {unit}", unit=names.of(held.source))
        case "terrain":
            return names.terrain(held.source) if held.source else _("from terrain")
        case "profiles" if len(profiles) > 1:
            return localised(profiles[held.source].name)
        case "weapons":
            return weapons.get(held.source, "")
    return ""
