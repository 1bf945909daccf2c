"""What a sentence has said so far, and the table of the phrases that a sentence may be made of."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from vtt.games.alternating.files.abilities.parties import BEARER, CHOSEN, TARGET, Party
from vtt.games.alternating.files.abilities.records import Context, Entry, UnreadError

# What the patterns of phrases may use for short.
_SHORTHAND = {
    "§": r"§\d+",
    "AMOUNT": r"(?:\d*d[36](?: ?\+ ?\d+)?|\d+|an?)",
    "SPAN": r"'?\d+(?:\+| or (?:more|higher|less|lower)| ?- ?\d| or \d)?'?",
    "THEIR": r"(?:(?:the|its|their|his|her|your|that|any|all|each|all of the|all its|an?) )?",
}


@dataclass
class Part:
    """One predicate of a sentence, with its terms. Its `changes` are effects that still lack a subject.

    They are `of` one party. In an attack, that is made `by` one party `at` another. Each of the `conditions`
    is about a party, or with None about the attack or the game. `face` picks some of a roll's dice.
    """

    changes: list[Entry] = field(default_factory=list)
    of: Party | None = None
    by: Party | None = None
    at: Party | None = None
    conditions: list[tuple[Party | None, Entry]] = field(default_factory=list)
    face: Entry = field(default_factory=dict)
    die: Any = None
    # Whether it is said of the opponent's dice, and so must have a target on the bearer's side.
    hostile: bool = False
    # Whether some of its terms come before its predicate, and so are not those of the part before.
    prefaced: bool = False


@dataclass
class Frame:
    """When a sentence applies, which the next one may carry on.

    It is set off `on` an occasion if its `trigger` holds, or by an `action`, perhaps on a `chosen` party.
    It lasts `until` then.
    `focus` is the party that “that unit” means. `losing` is one that would lose a wound.
    """

    on: str = ""
    trigger: Entry = field(default_factory=dict)
    action: Entry | None = None
    chosen: Party | None = None
    until: str = ""
    uses: Entry = field(default_factory=dict)
    rolls: bool = False
    each: Entry = field(default_factory=dict)
    focus: Party | None = None
    subject: Party | None = None
    losing: Party | None = None
    of_weapon: bool = False


class Clause:
    """One sentence while it is read. Phrases before its first predicate are the `lead`, which all share."""

    def __init__(self, context: Context, parties: list[Party], frame: Frame, lead: Part) -> None:
        self.context, self.frame, self.lead = context, frame, lead
        self.parts: list[Part] = []
        self._parties = parties
        self._open = lead
        # What the last condition on a target was, for “in which case” and “all other targets”.
        self.last_target: Entry = {}
        self.negated = self._was_negated = self.instead = False
        # Whether the sentence says which kind of save it means.
        self.names_a_save = False

    @property
    def part(self) -> Part:
        """The part that a phrase adds to."""
        return self._open

    def begin_part(self) -> None:
        """Ends the present predicate, at an “and” or a “but”."""
        if self._open.changes:
            self._open = Part()
        self._was_negated, self.negated = self.negated, False

    def finish(self) -> None:
        """Ends the sentence. Conditions after a last “and” go to the last part. Raises `UnreadError`."""
        rest = self._open
        if rest is not self.lead and not rest.changes:
            if self._was_negated or rest != Part(conditions=rest.conditions):
                raise UnreadError
            self.parts[-1].conditions += rest.conditions

    def says(self, *changes: Entry, of: Party | None = None) -> None:
        """Adds a predicate."""
        if self._open is self.lead or self._open.changes:
            self._open = Part()
        self._open.prefaced = bool(self._open.conditions or self._open.at)
        self._open.changes, self._open.of = list(changes), of or self._open.of
        self.parts.append(self._open)
        self.negated = False

    def requires(self, condition: Entry, party: Party | None = None) -> None:
        """Adds a condition. After an “unless”, it must not hold."""
        self._open.conditions.append((party, {"not": condition} if self.negated else condition))

    def party(self, sign: str | None, *, subject: bool = False) -> Party | None:
        """The party that a sign such as §2 stands for, with a pronoun resolved. It may be a `subject`."""
        if not sign:
            return None
        party, frame = self._parties[int(sign[1:])], self.frame
        if party.kind == "it":
            party = frame.subject or BEARER
        elif party.kind == "target" and frame.chosen:
            party = CHOSEN
        elif party.kind in ("that model", "that unit"):
            aimed = self.lead.at or self._open.at
            at_another = party.kind == "that unit" and aimed is not None and not aimed.is_own
            party = frame.focus or (TARGET if at_another else frame.subject or BEARER)
        elif subject and not party.is_own and party.kind != "target":
            frame.focus = frame.focus or party
        if subject:
            frame.subject = party
        return party

    def whom(self, sign: str | None, *, subject: bool = False) -> Party:
        """`party`, or else the sentence's subject."""
        return self.party(sign, subject=subject) or self.frame.subject or BEARER

    def rename(self, old: Party, new: Party) -> None:
        """Has all that was said of one party be about another, once a later phrase has narrowed it."""
        for holder in (self.frame, self.lead, self._open, *self.parts):
            for key, value in vars(holder).items():
                if value == old:
                    setattr(holder, key, new)
        for part in (self.lead, self._open, *self.parts):
            part.conditions = [(new if party == old else party, each) for party, each in part.conditions]

    def acts(self, **keys: Any) -> None:
        """Makes the sentence an action, or adds to the action that it is."""
        self.frame.action = {**(self.frame.action or {}), **keys}


Match = re.Match[str]
Handler = Callable[[Clause, Match], None]


class Grammar:
    """Some phrases, each with what it does to a clause."""

    def __init__(self) -> None:
        self.phrases: list[tuple[re.Pattern[str], Handler]] = []

    def phrase(self, *patterns: str) -> Callable[[Handler], Handler]:
        """Registers what a phrase of any of these patterns does."""

        def register(handler: Handler) -> Handler:
            for pattern in patterns:
                for short, full in _SHORTHAND.items():
                    pattern = pattern.replace(short, full)
                self.phrases.append((re.compile(rf"(?:{pattern})(?![\w+'-])"), handler))
            return handler

        return register

    def means(self, pattern: str, *changes: Entry) -> None:
        """Registers a predicate that always makes those changes, to the party in its group `who`."""
        self.phrase(pattern)(lambda clause, found: clause.says(*changes, of=subject_in(clause, found)))

    def requires(self, pattern: str, condition: Entry) -> None:
        """Registers a fixed condition: on the party in its group `who`, or else on the attack."""

        def handle(clause: Clause, found: re.Match[str]) -> None:
            about = clause.whom(found["who"], subject=True) if "who" in found.re.groupindex else None
            clause.requires(condition, about)

        self.phrase(pattern)(handle)

    def ignores(self, *patterns: str) -> None:
        """Registers words that add nothing."""
        self.phrase(*patterns)(lambda _clause, _found: None)


def subject_in(clause: Clause, found: re.Match[str]) -> Party | None:
    """The party in a phrase's group `who`, if it has one."""
    return clause.party(found.groupdict().get("who"), subject=True)


def amount(text: str) -> int | str:
    """A number or dice, as a special rule writes them."""
    return 1 if text in ("a", "an") else int(text) if text.isdigit() else text.replace(" ", "").upper()


def span(text: str) -> int | dict[str, int]:
    """The faces that a text such as “5+”, “4-5” or “1” means."""
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if re.search(r"\+|more|higher", text):
        return {"least": numbers[0]}
    if re.search("less|lower", text):
        return {"most": numbers[0]}
    return numbers[0] if len(numbers) == 1 else {"least": numbers[0], "most": numbers[1]}


def score_of(faces: Any) -> int:
    """The score that those faces of a D6 amount to. Raises `UnreadError` unless they run up to 6."""
    if faces == 6 or (isinstance(faces, dict) and "least" in faces and faces.get("most", 6) == 6):
        return 6 if faces == 6 else int(faces["least"])
    raise UnreadError
