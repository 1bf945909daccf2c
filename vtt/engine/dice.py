"""Dice as a function of a seed and counters, so that a state always has the same future."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b

# "open", "cards", or one for each side's secret rolls, so that no other dice say anything about those.
Stream = str


@dataclass(frozen=True)
class Dice:
    """The state of a game's dice and cards: the seed, how far each stream has got, and what is fixed."""

    seed: int
    used: Mapping[Stream, int] = field(default_factory=dict)
    forced: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    forced_cards: tuple[str, ...] = ()
    # Counts rolls and draws, even forced ones. An order that raises it cannot be taken back for free.
    throws: int = 0
    # A referee's faces, by purpose. Each is used once, and before any other.
    queued: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    # Whether the players roll by hand: see `real_dice`.
    real: bool = False
    # Whether play stops after each roll, for the players to roll one die again.
    pauses: bool = False
    # Whether that die is paid for, by those who can pay. If not, it is the referee's gift.
    paid_rerolls: bool = False

    def roll(self, purpose: str, count: int, sides: int, stream: Stream) -> tuple[list[int], "Dice"]:
        """The faces, and the dice afterwards. Queued faces come first; forced ones are used in a loop."""
        if queued := self.queued.get(purpose):
            dice = self.queuing(purpose, queued[count:])
            others: list[int] = []
            if count > len(queued):
                others, dice = dice.roll(purpose, count - len(queued), sides, stream)
            return [*queued[:count], *others], replace(dice, throws=self.throws + 1)
        if forced := self.forced.get(purpose):
            turn = count % len(forced)
            rest = {**self.forced, purpose: forced[turn:] + forced[:turn]}
            faces = [forced[index % len(forced)] for index in range(count)]
            return faces, replace(self, forced=rest, throws=self.throws + 1)
        first = self.used.get(stream, 0)
        faces = [self._number(stream, first + index) % sides + 1 for index in range(count)]
        return faces, replace(self, used={**self.used, stream: first + count}, throws=self.throws + 1)

    def draw(self, pile: Sequence[str], deck: Sequence[str]) -> tuple[str, "Dice"]:
        """A card from the `pile`, and the dice afterwards.

        A forced card that has left the `deck` is dropped; one not in the `pile` waits for the next.
        """
        forced = tuple(card for card in self.forced_cards if card in deck)
        if forced and forced[0] in pile:
            return forced[0], replace(self, forced_cards=forced[1:], throws=self.throws + 1)
        (number,), dice = self.roll("", 1, len(pile), "cards")
        return pile[number - 1], replace(dice, forced_cards=forced)

    def forcing(self, faces: Mapping[str, Sequence[int]], cards: Sequence[str] | None) -> "Dice":
        """The dice with these faces and cards forced. An empty list frees its purpose."""
        forced = {purpose: tuple(run) for purpose, run in {**self.forced, **faces}.items() if run}
        return replace(self, forced=forced, forced_cards=self.forced_cards if cards is None else tuple(cards))

    def queuing(self, purpose: str, faces: Sequence[int]) -> "Dice":
        """The dice with these faces, in place of any others, queued for the purpose."""
        queued = {**self.queued, purpose: tuple(faces)}
        return replace(self, queued={name: run for name, run in queued.items() if run})

    def _number(self, stream: Stream, index: int) -> int:
        return int.from_bytes(blake2b(f"{self.seed}/{stream}/{index}".encode(), digest_size=8).digest())
