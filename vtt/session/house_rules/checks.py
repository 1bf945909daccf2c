"""What a game asks of a set of house rules, beyond each setting's own limits."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from vtt.engine.steps import P


class ImpossibleRules(Exception):
    """A change of rules that cannot be made. Its message says why, in the player's language."""


class RuleChecks(ABC, Generic[P]):
    """A game's own checks of house rules."""

    def contradiction(self, rules: Any) -> str | None:
        """Why settings that are each within their limits cannot hold together, or None if they can."""
        return None

    @abstractmethod
    def carried_over(self, before: P, after: P) -> P:
        """The position to go on from, where `after` is `before` under new rules. Raises `ImpossibleRules`."""
