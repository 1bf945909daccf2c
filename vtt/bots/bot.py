"""What every bot is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Generic, Literal, NamedTuple

from vtt.engine.offers import refusal_of
from vtt.engine.orders import Order
from vtt.engine.steps import P, Question
from vtt.wording.language import _
from vtt.wording.names import Names
from vtt.wording.numbers import decimal, percent

BotName = Literal["tactical", "random"]


@dataclass(frozen=True)
class Reason:
    """One line, marked with `N_`. Its blanks are `names` of units, teams or markers, `odds`, or `amounts`."""

    message: str
    names: Mapping[str, str] = field(default_factory=dict)
    odds: Mapping[str, float] = field(default_factory=dict)
    amounts: Mapping[str, float] = field(default_factory=dict)

    def text(self, names: Names) -> str:
        return _(
            self.message,
            **{blank: names.of(name) for blank, name in self.names.items()},
            **{blank: percent(share) for blank, share in self.odds.items()},
            **{blank: decimal(amount, "0.#") for blank, amount in self.amounts.items()},
        )


class Choice(NamedTuple):
    order: Order
    reason: Reason


class Bot(ABC, Generic[P]):
    """It may cache, but remembers nothing: its choice depends on its three arguments alone.

    So it can take over at any decision, give a hint, and play on after an undo or a change of rules.
    """

    @abstractmethod
    def choose(self, view: P, question: Question[P], rng: Random) -> Choice:
        """A legal order. `view` is that of the deciding side."""


def is_legal(view: P, question: Question[P], order: Order) -> bool:
    """By the engine's own judge. `Default` always is, and is not asked about."""
    return refusal_of(partial(question.judge, view, order)) is None
