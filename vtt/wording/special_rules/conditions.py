"""The conditions of a special rule, as clauses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from vtt.engine.position import Position
from vtt.engine.special.records import Condition
from vtt.wording.language import N_, _, ngettext
from vtt.wording.numbers import stated_length
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.special_rules.labels import choice_words, key_label
from vtt.wording.special_rules.names import keyword_name
from vtt.wording.special_rules.phrases import GAP, all_of, bounds, one_of, quantity
from vtt.wording.special_rules.words import Clauses
from vtt.wording.terms import uncapitalised

_NAMING: Mapping[str, Clauses] = {
    "weapon": (
        N_("the weapon’s name includes “{choice}”"),
        N_("the weapon’s name does not include “{choice}”"),
    ),
    "keyword": (N_("{who} has the keyword “{choice}”"), N_("{who} lacks the keyword “{choice}”")),
    "side": (N_("{who} is on the side “{choice}”"), N_("{who} is not on the side “{choice}”")),
    "terrain": (N_("{who} is in the terrain “{choice}”"), N_("{who} is not in the terrain “{choice}”")),
    "token": (N_("{who} has the token “{choice}”"), N_("{who} has no “{choice}” token")),
}


class Parties(NamedTuple):
    """What a clause calls the team that it is about, the other party, and the team whose rule it is."""

    who: str
    other: str
    bearer: str


def condition_text(position: Position, condition: Condition | str, parties: Parties) -> str:
    """A condition as one clause. Its `die` is left out, since that is rolled rather than judged."""
    return _Clause(position, parties, holds=True).of(condition, nested=False)


def length_text(position: Position, length: Any) -> str:
    return stated_length(position.setup, length) if isinstance(length, int | float) else GAP


def group_text(position: Position, group: Mapping[str, Any]) -> str:
    """One team of a `for` or a `near`, with no article and no distance, as in "friendly “vigil” unit"."""
    noun = _(phrasebook_of(position).special.team)
    kinds = {
        "friends": _("friendly {noun}", noun=noun),
        "enemies": _("enemy {noun}", noun=noun),
    }
    seen = " " + _("in sight") if group.get("sight") else ""
    if all(group.get(key) is True for key in kinds):
        return noun + seen
    keyed = {key: keyword_name(group[key]) for key in kinds if isinstance(group.get(key), str)}
    kinds |= {
        key: _("{noun} with the keyword “{keyword}”", noun=kinds[key], keyword=word)
        for key, word in keyed.items()
    }
    return (one_of(words for key, words in kinds.items() if group.get(key)) or noun) + seen


class _Clause(NamedTuple):
    """Words conditions as holding, or as not holding: a `not` turns round what is inside it."""

    position: Position
    parties: Parties
    holds: bool

    def of(self, condition: Condition | str, *, nested: bool = True) -> str:
        keys = {"keyword": condition} if isinstance(condition, str) else condition
        own = [(key, wanted) for key, wanted in keys.items() if key != "die"]
        parts = [self._key(key, wanted, nested or len(own) > 1) for key, wanted in own]
        return self._joined(parts, every=True, nested=nested) if keys else GAP

    def _joined(self, parts: list[str], *, every: bool, nested: bool) -> str:
        joined = all_of(parts) if every == self.holds else one_of(parts)
        return f"({joined})" if nested and len(parts) > 1 else joined

    def _key(self, key: str, wanted: Any, nested: bool) -> str:
        who, other, bearer = self.parties
        match key:
            case "any" | "all":
                parts = [self.of(each, nested=nested or len(wanted) > 1) for each in wanted]
                return self._joined(parts, every=key == "all", nested=nested) or GAP
            case "not":
                return self._replace(holds=not self.holds).of(wanted, nested=nested)
            case "target":
                return self._replace(parties=Parties(other, who, bearer)).of(wanted, nested=nested)
            case "bearer":
                return self._replace(parties=Parties(bearer, other, bearer)).of(wanted, nested=nested)
            case "within" | "beyond":
                blanks = {"who": other, "length": length_text(self.position, wanted)}
                if (key == "within") == self.holds:
                    return _("{who} is within {length}", **blanks)
                return _("{who} is more than {length} away", **blanks)
            case "near":
                group, length = (
                    group_text(self.position, wanted),
                    length_text(self.position, wanted.get("within")),
                )
                length += " " + _("(wholly)") if wanted.get("wholly") else ""
                if self.holds:
                    return _("{who} is within {length} of any {group}", who=who, length=length, group=group)
                return _("{who} is not within {length} of any {group}", who=who, length=length, group=group)
            case "turn":
                return self._turn(wanted)
        return self._fact(key, wanted) or self._count(key, wanted)

    def _fact(self, key: str, wanted: Any) -> str:
        """A switch, a choice or a name. Empty for a number."""
        own = phrasebook_of(self.position).special.conditions
        if not (clauses := own.get(f"{key}={wanted}") or own.get(key) or _NAMING.get(key)):
            return ""
        choice = choice_words(self.position, key, wanted) or GAP
        holds = self.holds != (wanted is False)
        # "The target has it to its rear" would not say who is where.
        other = _("the bearer") if self.parties.other == _("it") else self.parties.other
        return _(
            clauses[not holds],
            who=self.parties.who,
            other=other,
            choice=uncapitalised(choice) if key in own else choice,
        )

    def _count(self, key: str, wanted: Any) -> str:
        amount, count = quantity(wanted, holds=self.holds)
        blanks = {"who": self.parties.who, "amount": amount}
        match key:
            case "figures":
                return ngettext(
                    "{who} has {amount} figure left", "{who} has {amount} figures left", count, **blanks
                )
            case "lost":
                return ngettext(
                    "{who} has lost {amount} figure", "{who} has lost {amount} figures", count, **blanks
                )
            case "tokens":
                return ngettext(
                    "{who} has {amount} “{token}” token",
                    "{who} has {amount} “{token}” tokens",
                    count,
                    token=wanted.get("name") or GAP,
                    **blanks,
                )
            case "counter":
                return _(
                    "{who} is on a side with {amount} “{counter}”",
                    counter=wanted.get("name") or GAP,
                    **blanks,
                )
        if clause := phrasebook_of(self.position).special.amounts.get(key):
            return _(clause, **blanks)
        return _("{who} has {amount} for its {value}", value=key_label(self.position, key, "if"), **blanks)

    def _turn(self, span: Any) -> str:
        least, most = bounds(span)
        if least == most:
            turn = GAP if least is None else least
            return (
                _("this is turn {turn}", turn=turn) if self.holds else _("this is not turn {turn}", turn=turn)
            )
        if self.holds and None not in (least, most):
            return _("this is one of turns {least} to {most}", least=least, most=most)
        if self.holds:
            return (
                _("this is turn {turn} or later", turn=least)
                if most is None
                else _("this is turn {turn} or earlier", turn=most)
            )
        before = "" if least is None else _("turn {turn} has not begun", turn=least)
        return one_of([before, "" if most is None else _("turn {turn} is over", turn=most)])
