"""A list of idioms, each with what it does to a reading."""

import re
from collections.abc import Callable

from vtt.games.alternating.files.abilities.records import Context, Entry, Reading

Handler = Callable[[Reading, re.Match[str], Context], None]


class Idioms:
    """Some `patterns` with their handlers. One may run over several sentences, each ending in a full stop."""

    def __init__(self) -> None:
        self.patterns: list[tuple[re.Pattern[str], Handler]] = []

    def add(self, *patterns: str) -> Callable[[Handler], Handler]:
        """Registers what the sentences that match a pattern do. A `~` stands for any words of one."""

        def register(handler: Handler) -> Handler:
            for pattern in patterns:
                self.patterns.append((re.compile(f"(?:{pattern.replace('~', '[^.]*?')})\\. ?"), handler))
            return handler

        return register


def characteristic(name: str, value: object, how: str = "set") -> Entry:
    return {"characteristic": name, how: value}
