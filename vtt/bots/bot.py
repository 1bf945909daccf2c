"""What every bot is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Generic, Literal, NamedTuple

from babel.lists import format_list

from vtt.engine.offers import refusal_of
from vtt.engine.orders import Order
from vtt.engine.setup import Text
from vtt.engine.steps import P, Question
from vtt.wording.language import _, language, localised
from vtt.wording.names import Names
from vtt.wording.numbers import decimal, percent

BotName = Literal["tactical", "random"]

_LEAST_AMOUNT = 0.1


@dataclass(frozen=True)
class Reason:
    """Why a bot chose as it did: one line, marked with `N_`, and what fills its blanks.

    The blanks are `names` of units, teams or markers, `odds`, `amounts`, or `titles` from a file. Those in
    `company` are listed with the `unit`. Odds that are slow to work out are given as a function, since
    most reasons are never read.
    """

    message: str
    names: Mapping[str, str] = field(default_factory=dict)
    odds: Mapping[str, float | Callable[[], float]] = field(default_factory=dict, compare=False)
    amounts: Mapping[str, float] = field(default_factory=dict)
    titles: Mapping[str, Text] = field(default_factory=dict)
    company: Sequence[str] = ()

    def text(self, names: Names) -> str:
        """The line in the current language, with its blanks filled."""
        named = {blank: names.of(name) for blank, name in self.names.items()}
        if self.company:
            named["unit"] = format_list([named["unit"], *map(names.of, self.company)], locale=language())
        return _(
            self.message,
            **named,
            **{blank: percent(share() if callable(share) else share) for blank, share in self.odds.items()},
            **{blank: _amount_text(amount) for blank, amount in self.amounts.items()},
            **{blank: localised(title) for blank, title in self.titles.items()},
        )


def _amount_text(amount: float) -> str:
    """An amount to one decimal. A tiny one never reads 0."""
    if 0 < amount < _LEAST_AMOUNT:
        return _("under {amount}", amount=decimal(_LEAST_AMOUNT))
    return decimal(amount, "0.#")


class Choice(NamedTuple):
    """A bot's order, and its reason."""

    order: Order
    reason: Reason


class Bot(ABC, Generic[P]):
    """A computer player. It may cache, but remembers nothing: its choice depends on its arguments alone.

    So it can take over at any decision, give a hint, and play on after an undo or a change of rules.
    """

    @abstractmethod
    def choose(self, view: P, question: Question[P], rng: Random) -> Choice:
        """A legal order. `view` is that of the deciding side."""


def is_legal(view: P, question: Question[P], order: Order) -> bool:
    """Whether the engine would accept the order. `Default` is always legal, and is not asked about."""
    return refusal_of(partial(question.judge, view, order)) is None
