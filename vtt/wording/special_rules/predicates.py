"""What an effect does to a team, as predicates that follow a subject: "re-rolls its failed hit rolls"."""

from collections.abc import Iterator
from typing import Any

from vtt.catalogue import ruleset_of
from vtt.engine.position import Position
from vtt.engine.special.records import Effect, subject_of
from vtt.engine.special.vocabulary import RollKind
from vtt.wording.language import _, ngettext
from vtt.wording.numbers import percent
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.rulebook.settings import fields_of
from vtt.wording.special_rules.conditions import length_text
from vtt.wording.special_rules.labels import choice_words
from vtt.wording.special_rules.phrases import GAP, number, plural, score_text, with_sign, worst_face


def changes(position: Position, effect: Effect) -> list[str]:
    """What an effect changes in a roll or a number, or what it ignores, allows or forbids."""
    key, name = subject_of(effect) or ("", "")
    words = choice_words(position, key, name) or GAP
    match key:
        case "roll" if name in position.vocabulary.rolls:
            return list(_of_a_roll(position.vocabulary.rolls[name], effect, words))
        case "characteristic" | "setting" if name:
            return list(_of_a_number(position, effect, words))
        case "ignore":
            return [_("ignores {thing}", thing=words)]
        case "allow" | "forbid":
            return [words]
    return []


def _of_a_roll(roll: RollKind, effect: Effect, rolls: str) -> Iterator[str]:
    by = effect.get("modifier")
    # On a die that is rolled under its score, a sign could be read either way.
    if by and not roll.die.roll_under:
        yield _("gets {amount} to its {rolls}", amount=with_sign(number(by)), rolls=rolls)
    elif by and by > 0:
        yield _("gets a bonus of {amount} on its {rolls}", amount=by, rolls=rolls)
    elif by:
        yield _("gets a penalty of {amount} on its {rolls}", amount=-by, rolls=rolls)
    if "reroll" in effect:
        yield _reroll(roll, effect["reroll"], rolls)
    if effect.get("best_of_two") and roll.shape == "test":
        yield _("keeps the better of two dice on its {rolls}", rolls=rolls)
    elif effect.get("best_of_two"):
        yield _("adds a die to its {rolls}, dropping the worst", rolls=rolls)
    if effect.get("automatic") and roll.shape == "amount":
        yield _("always gets the best result on its {rolls}", rolls=rolls)
    elif effect.get("automatic"):
        yield _("passes its {rolls} automatically", rolls=rolls)
    if "score" in effect:
        yield _(
            "passes its {rolls} on {faces} before modifiers",
            rolls=rolls,
            faces=score_text(roll.die, effect["score"]),
        )
    if "multiply" in effect:
        yield _("multiplies its {rolls} by {value}", rolls=rolls, value=number(effect["multiply"]))
    if "least" in effect:
        yield _("never gets less than {value} on its {rolls}", rolls=rolls, value=number(effect["least"]))
    if "most" in effect:
        yield _("never gets more than {value} on its {rolls}", rolls=rolls, value=number(effect["most"]))


def _reroll(roll: RollKind, which: str, rolls: str) -> str:
    match which, roll.shape:
        case "ones", _:
            return _("re-rolls {face}s on its {rolls}", face=worst_face(roll.die), rolls=rolls)
        case "passed", _:
            return _("must re-roll its successful {rolls}", rolls=rolls)
        case "failed", "amount":
            return _("re-rolls its {rolls} when they are below average", rolls=rolls)
        case "one", "amount":
            return _("re-rolls the worst die of its {rolls} when they are below average", rolls=rolls)
        case "any", "amount":
            return _("re-rolls any dice of its {rolls} when they are below average", rolls=rolls)
        case "any", _:
            return _("re-rolls any dice of its failed {rolls}", rolls=rolls)
        case "one", _:
            return _("re-rolls the worst die of its failed {rolls}", rolls=rolls)
    return _("re-rolls its failed {rolls}", rolls=rolls)


def _of_a_number(position: Position, effect: Effect, stat: str) -> Iterator[str]:
    """In the order in which the engine works them out."""
    words, name = phrasebook_of(position).special, effect.get("characteristic", "")
    if switch := words.switches.get(effect.get("setting", "")):
        value = effect.get(
            "set", effect.get("add", effect.get("most", effect.get("least", effect.get("multiply"))))
        )
        yield GAP if value is None else _(switch[not (isinstance(value, int | float) and value > 0)])
        return
    if predicate := words.whole_change(effect):
        yield predicate
        return
    if "set" in effect and name in words.when_set:
        yield _(words.when_set[name], value=_value(position, effect, "set"))
    elif "set" in effect:
        yield _("has its {stat} set to {value}", stat=stat, value=_value(position, effect, "set"))
    if "multiply" in effect:
        yield _("has its {stat} multiplied by {value}", stat=stat, value=number(effect["multiply"]))
    if (by := effect.get("add")) and name in words.scores and by < 0:
        yield _("improves its {stat} by {value}", stat=stat, value=number(-by))
    elif by and name in words.scores:
        yield _("worsens its {stat} by {value}", stat=stat, value=number(by))
    elif by:
        yield _("gets {value} to its {stat}", stat=stat, value=with_sign(_value(position, effect, "add")))
    if "least" in effect:
        yield _("never has its {stat} below {value}", stat=stat, value=_value(position, effect, "least"))
    if "most" in effect:
        yield _("never has its {stat} above {value}", stat=stat, value=_value(position, effect, "most"))


def _value(position: Position, effect: Effect, key: str) -> str:
    """The number under a key, in the unit of the characteristic or the setting that it changes."""
    value, vocabulary = effect[key], position.vocabulary
    if not isinstance(value, int | float):
        return number(value)
    name, setting = effect.get("characteristic", ""), effect.get("setting", "")
    field = fields_of(ruleset_of(position).id).get(setting)
    unit = field.unit if field else ""
    if unit == "length" or (name in vocabulary.characteristics and vocabulary.characteristics[name].length):
        return length_text(position, value).replace("-", "−")
    if unit == "share":
        return percent(value).replace("-", "−")
    if key == "set" and not value and setting in vocabulary.unlimited_at_zero:
        return _("no limit")
    return f"{number(value)}+" if name in phrasebook_of(position).special.scores else number(value)


def deed_text(position: Position, effect: Effect, key: str) -> str:
    """One deed that is done to a team, or what a die adds to its attack. Empty for any other key."""
    value: Any = effect[key]
    count = effect.get("count")
    match key:
        case "give" if count:
            return ngettext(
                "gains {count} “{token}” token", "gains {count} “{token}” tokens", count, token=value or GAP
            )
        case "give":
            return _("gains the token “{token}”", token=value or GAP)
        case "remove" if count:
            return ngettext(
                "loses {count} “{token}” token", "loses {count} “{token}” tokens", count, token=value or GAP
            )
        case "remove":
            return _("loses any “{token}” token", token=value or GAP)
        case "slay":
            return ngettext(
                "loses {number} figure", "loses {number} figures", plural(value), number=number(value)
            )
        case "revive":
            return ngettext(
                "gets back {number} lost figure",
                "gets back {number} lost figures",
                plural(value),
                number=number(value),
            )
        case "ready":
            return _("may be activated again this turn") if value else ""
        case "extra_hits":
            return ngettext("scores {count} extra hit", "scores {count} extra hits", value)
        case "extra_attacks":
            return ngettext("makes {count} extra attack", "makes {count} extra attacks", value)
    return phrasebook_of(position).special.deed(position.setup, key, value)
