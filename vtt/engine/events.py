"""What the engine reports, as codes with values. Sentences are made at the edge."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from vtt.geometry.points import Point


@dataclass(frozen=True)
class Event:
    """Something that happened.

    Only the side `secret` may know a secret event; anyone else gets `public`, or nothing.
    """

    kind: str
    values: Mapping[str, Any]
    secret: str | None = None
    public: "Event | None" = None

    def known(self, sides: Collection[str]) -> "Event | None":
        """The event as those sides may know it, if at all."""
        return self if self.secret is None or self.secret in sides else self.public


class Refusal(Exception):
    """Why an order is refused: `rule` forbids it or, with no rule, it makes no sense.

    `at` is the place of the fault.
    """

    # Whether the rule that raised it can go on without it, should a referee overrule it.
    waivable = False

    def __init__(self, rule: str | None, code: str, at: Point | None = None, /, **values: Any) -> None:
        super().__init__(rule, code, values)
        self.rule = rule
        self.code = code
        self.at = at
        self.values = values


def uncovers(event: Event) -> bool:
    """Whether the event shows a secret, which no undo can put back."""
    return event.kind in ("revealed", "terrain-found")
