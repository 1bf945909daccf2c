"""What an ability comes to: by the player's correction, by its text, or by the rules that it names."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from vtt.games.alternating.files.abilities.grammar import read_text
from vtt.games.alternating.files.abilities.records import AbilityText, Context, Reading
from vtt.games.alternating.files.abilities.sentences import REFERENCE, sentences_of
from vtt.games.alternating.files.abilities.table import NamedRules, Origin, as_cast, name_key

# In letters: past this much text in one army, the rest is kept as text, so that no import takes long.
MOST_TEXT = 300_000
_DEEPEST = 3


class Piece(NamedTuple):
    """One rule of an ability, under its own `name`. An ability that names others has several."""

    name: str
    reading: Reading
    origin: Origin


class Lookup:
    """Reads the abilities of one army, given all its `texts`: one may spell out what another names."""

    def __init__(self, table: NamedRules, texts: Iterable[AbilityText]) -> None:
        self._table, self._budget = table, MOST_TEXT
        self._spelt: dict[tuple[str, ...], AbilityText] = {}
        self._paid: set[tuple[str, Context]] = set()
        for ability in texts:
            if ability.source != "weapon" and not only_refers(ability.text):
                self._spelt.setdefault(name_key(ability.name), ability)

    def pieces(self, ability: AbilityText, context: Context, depth: int = 0) -> list[Piece]:
        """The ability's own rule, and then those that it names. A name that is not known is a clause left."""
        piece = self._own(ability, context)
        if piece.origin == "yours":
            effects = [as_cast(effect, ability) for effect in piece.reading.effects]
            piece = piece._replace(reading=replace(piece.reading, effects=effects))
        pieces, left = [], list(piece.reading.left)
        for name in piece.reading.includes:
            named = self._spelt.get(name_key(name)) or AbilityText(name, "")
            known = named.text or self._table.for_name(name, context.keywords)
            if known and depth < _DEEPEST and name_key(name) != name_key(ability.name):
                pieces += self.pieces(
                    named._replace(source=ability.source), context._replace(ability=named.name), depth + 1
                )
            else:
                left.append(name)
        return [piece._replace(reading=replace(piece.reading, left=left)), *pieces]

    def _own(self, ability: AbilityText, context: Context) -> Piece:
        if correction := self._table.for_text(ability):
            read = self._read(ability.text, context)
            reading = correction.reading(ability.text, read.left or [ability.text or ability.name])
            # The editor does not show these, so a correction leaves them as they were read.
            if correction.origin == "yours" and reading.effects:
                reading.keys, reading.suspends = read.keys, read.suspends
            return Piece(ability.name, reading, correction.origin)
        if not only_refers(ability.text):
            read, named = (
                self._read(ability.text, context),
                self._table.for_name(ability.name, context.keywords),
            )
            if read.left and named and named.origin == "yours":
                return Piece(ability.name, named.reading(ability.text, read.left), "yours")
            return Piece(ability.name, read, "text")
        if spelt := self._spelt.get(name_key(ability.name)):
            return self._own(spelt._replace(source=ability.source), context)
        if named := self._table.for_name(ability.name, context.keywords):
            return Piece(
                named.entry["name"], named.reading(ability.text, [ability.text or ability.name]), named.origin
            )
        return Piece(ability.name, Reading(left=[ability.text or ability.name]), "text")

    def _read(self, text: str, context: Context) -> Reading:
        if (text, context) not in self._paid:
            if len(text) > self._budget:
                return Reading(left=[text])
            self._paid.add((text, context))
            self._budget -= len(text)
        return read_text(text, context)


def only_refers(text: str) -> bool:
    """Whether a text is empty, or only says where the rule is printed."""
    return len(text) < 120 and all(
        REFERENCE.fullmatch(each.plain) or not each.plain for each in sentences_of(text)
    )
