"""What the deciding side may do. An offer is judged by the code that will judge its order."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property

from vtt.engine.events import Refusal
from vtt.engine.orders import Action


class Offer:
    """An action and its possible targets. Judging can be slow, so each is judged only when asked for.

    `fallback` is the refusal when there is no target at all.
    """

    def __init__(
        self,
        action: str,
        fallback: Refusal | None,
        targets: Mapping[str, Action] | None = None,
        check: Callable[[Action], Refusal | None] = lambda _: None,
    ) -> None:
        self.action = action
        self._fallback = fallback
        self._targets = targets or {}
        self._verdict = cache(lambda target: check(self._targets[target]))

    @cached_property
    def refusal(self) -> Refusal | None:
        """Why the action cannot be taken, if no target is legal: the refusal of the first."""
        if any(self._verdict(target) is None for target in self._targets):
            return None
        return next(iter(self.refused.values()), self._fallback)

    def allows(self, target: str) -> bool:
        """Whether that is a legal target. No other is judged."""
        return target in self._targets and self._verdict(target) is None

    @cached_property
    def orders(self) -> Mapping[str, Action]:
        """A legal order for each target that has one."""
        return {target: order for target, order in self._targets.items() if target not in self.refused}

    @cached_property
    def refused(self) -> Mapping[str, Refusal]:
        """The refusal for each target that is not legal."""
        return {target: refusal for target in self._targets if (refusal := self._verdict(target))}


def refusal_of(attempt: Callable[[], object]) -> Refusal | None:
    """The refusal that `attempt` raises, if any."""
    try:
        attempt()
    except Refusal as refusal:
        return refusal
    return None
