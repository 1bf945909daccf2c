"""Replaced by `vtt.ui.naming`."""

from collections.abc import Callable

from vtt.ui.gui import Action
from vtt.ui.naming import Naming


class Asking(Naming):
    def __init__(
        self,
        title: str,
        words: str,
        label: str,
        answer: str,
        verb: Callable[[str], str],
        accept: Callable[[str], object],
        cancel: Action,
        _lack: object,
    ) -> None:
        super().__init__(title, words, answer, verb, accept, cancel, label=label)
