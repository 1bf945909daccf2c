"""How an action is named, shown and keyed."""

from typing import NamedTuple


class ActionLook(NamedTuple):
    label: str
    icon: str
    key: int
    purpose: str
    question: str = ""
