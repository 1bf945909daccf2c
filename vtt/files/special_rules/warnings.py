"""Special rules that are well written, and could never apply."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from vtt.catalogue import ruleset_of
from vtt.engine.position import Position
from vtt.engine.special.bearers import as_a_whole, bearers_of, equipment, living_teams
from vtt.engine.special.conditions import has_keyword, matches_weapon
from vtt.engine.special.records import Condition, Effect, SpecialRule, conditions_in, in_span, subject_of
from vtt.engine.special.vocabulary import SWITCH
from vtt.engine.terrain import KINDS
from vtt.files.text.problems import unknown
from vtt.wording.language import N_, _
from vtt.wording.numbers import suggestion


def rule_warnings(position: Position, *, whole_game: bool = True) -> Iterator[tuple[SpecialRule, str]]:
    """Each rule that could never apply, or not wholly, with the reason.

    An army alone is not the `whole_game`.
    """
    for rule in position.special_rules:
        yield from (
            (rule, cause) for cause in dict.fromkeys(warnings_for(position, rule, whole_game=whole_game))
        )


def warnings_for(position: Position, rule: SpecialRule, *, whole_game: bool = True) -> Iterator[str]:
    """Why the rule could never apply in that position, or not wholly. It need not be among its rules yet."""
    rules = [rule, *(other for other in position.special_rules if other.id != rule.id)]
    effects = [effect for each in rules for effect in each.effects]
    if not (rule.everyone or rule.given_to):
        yield _("Nothing has this rule. Give it to a weapon, a unit or the like, or to everyone.")
    elif position.units and not _is_borne(position, rule, effects):
        yield _("Nothing in this game has this rule.")
    counters = {
        effect["counter"]["name"] for effect in effects if effect.get("counter", {}).get("add", 0) > 0
    }
    if (spent := (rule.action or {}).get("counter")) and spent not in counters:
        yield _("No rule adds to the counter “{name}”, so only a referee can.", name=spent)
    tokens = {effect["give"] for effect in effects if "give" in effect}
    for part in (*rule.effects, *filter(None, [rule.action])):
        yield from _never_met(position, part, tokens, whole_game=whole_game)
    for effect in rule.effects:
        yield from _never_asked(position, effect)


def _is_borne(position: Position, rule: SpecialRule, effects: Sequence[Effect]) -> bool:
    present = {
        bearer
        for team in living_teams(position)
        for bearer in (*as_a_whole(position, team), *equipment(position, team))
    }
    present |= {
        bearer
        for piece in position.setup.table.pieces
        for bearer in (("kinds", piece.kind), ("pieces", piece.id))
    }
    present |= {("kinds", effect["place"]["kind"]) for effect in effects if "place" in effect}
    return not present.isdisjoint(bearers_of(rule))


def _never_met(
    position: Position, part: Mapping[str, Any], tokens: Collection[str], *, whole_game: bool
) -> Iterator[str]:
    """The conditions of an effect or an action that name what the game does not have."""
    groups = [part.get("for", {}), *(condition.get("near", {}) for condition in conditions_in(part))]
    keywords = [
        word for group in groups for key in ("friends", "enemies") if isinstance(word := group.get(key), str)
    ]
    for condition in conditions_in(part):
        keywords += filter(None, [condition.get("keyword")])
        token = condition.get("token") or condition.get("tokens", {}).get("name")
        if token and token not in tokens and whole_game:
            cause = _("No rule gives the token “{name}”, so only a referee can.", name=token)
            yield f"{cause} {suggestion(token, sorted(tokens))}" if tokens else cause
        yield from _out_of_reach(position, condition, whole_game=whole_game)
    for keyword in keywords:
        if any(has_keyword(position, team, keyword) for team in living_teams(position)):
            continue
        if position.vocabulary.conditions.get(keyword) == SWITCH:
            yield _(
                "“{name}” in quotes is taken for a keyword. For the condition, write “{name} = true”.",
                name=keyword,
            )
        elif position.units and whole_game:
            known = {word for name in position.figures for word in position.keywords_of(name)}
            known |= {word for unit in position.units.values() for word in unit.keywords}
            yield unknown(N_("No unit has the keyword “{name}”."), keyword, sorted(known))
    if "if" in part and part["if"] == part.get("unless"):
        yield _("Its “if” and its “unless” are the same, so it never holds.")


def _out_of_reach(position: Position, condition: Condition, *, whole_game: bool) -> Iterator[str]:
    setup = position.setup
    spans = [
        span for span in condition.values() if isinstance(span, Mapping) and {"least", "most"} <= span.keys()
    ]
    if any(span["least"] > span["most"] for span in spans) or condition.get("beyond", -1) >= condition.get(
        "within", math.inf
    ):
        yield _("One of its conditions asks for more than its own most, so it never holds.")
    if not whole_game:
        return
    if "turn" in condition and not any(
        in_span(turn, condition["turn"]) for turn in range(1, setup.most_turns + 1)
    ):
        yield _("The game is over before the turn that it waits for.")
    if "side" in condition and condition["side"] not in setup.side:
        yield unknown(N_("There is no side “{name}”."), condition["side"], list(setup.side))
    kinds = {*KINDS, *setup.table.piece, *(piece.kind for piece in setup.table.pieces)}
    if condition.get("terrain", "smoke") not in kinds.union(*(rule.kinds for rule in position.special_rules)):
        yield unknown(N_("Unknown kind “{name}”."), condition["terrain"], sorted(kinds))
    weapons = {
        name: words
        for figure in position.figures.values()
        for name, words in figure.profile.weapon_names.items()
    }
    if (
        weapons
        and "weapon" in condition
        and not any(matches_weapon(condition["weapon"], *weapon) for weapon in weapons.items())
    ):
        yield unknown(N_("Unknown weapon “{name}”."), condition["weapon"], sorted(weapons))


def _never_asked(position: Position, effect: Effect) -> Iterator[str]:
    """The parts of an effect that ask for what is never there when it is judged."""
    vocabulary, subject = position.vocabulary, subject_of(effect)
    fitting = vocabulary.conditions_for(effect)
    own = {key: part for key, part in effect.items() if key != "while"}
    for key in (key for condition in conditions_in(own) for key in condition if key not in fitting):
        yield _("There is no attack and no other party here, so “{name}” never holds.", name=key)
    sides = (
        vocabulary.rolls[subject[1]].die.sides if subject and subject[0] == "roll" else vocabulary.die.sides
    )
    for span in (effect.get("natural"), effect.get("modified"), effect.get("if", {}).get("die")):
        if span is not None and not any(in_span(face, span) for face in range(1, sides + 1)):
            yield _("A D{sides} never shows that face.", sides=sides)
    if (
        subject
        and subject[0] == "roll"
        and subject[1] in ruleset_of(position).referee.unused_purposes(position)
    ):
        yield _("That die is never rolled under these house rules.")
