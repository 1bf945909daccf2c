"""A game's whole state as JSON data, and back. Reading one runs no rule."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, Generic, get_type_hints

from vtt.engine.dice import Dice
from vtt.engine.game import Game, Ruleset
from vtt.engine.steps import P
from vtt.files.scenarios.limits import require_bounded
from vtt.files.special_rules.entries import require_sound_rules
from vtt.files.text.problems import bad_input, key_path, unknown
from vtt.files.text.records import parsed, plain, plain_as
from vtt.wording.language import N_, _

State = Mapping[str, Any]


@cache
def _forms(position: type) -> dict[str, Any]:
    """The type of each field of a position's class."""
    hints = get_type_hints(position, include_extras=True)
    return {field.name: hints[field.name] for field in fields(position)}


class StateConverter(Generic[P]):
    """Converts one game's states to JSON data and back, keeping each part of the last position in both forms.

    So the table is written once and not at each order, and all the moments read share it, with its caches.
    """

    def __init__(self, ruleset: Ruleset[P]) -> None:
        self._ruleset = ruleset
        self._forms = _forms(ruleset.position)
        self._last: dict[str, tuple[Any, Any]] = {}
        self._bounded: P | None = None

    def data(self, game: Game[P]) -> dict[str, Any]:
        """The game's state as JSON data."""
        for name in self._forms:
            value = getattr(game.position, name)
            if name not in self._last or self._last[name][0] is not value:
                self._last[name] = value, self._plain(name, value)
        return {
            "position": {name: self._last[name][1] for name in self._forms},
            "stack": [{frame.tag: plain(frame)} for frame in game.stack],
            "dice": plain(game.dice),
        }

    def _plain(self, name: str, value: Any) -> Any:
        """One field of the position as JSON data.

        Of a dict, only the entries that have changed are written again.
        """
        before, data = self._last.get(name, (None, None))
        if not (isinstance(value, dict) and isinstance(before, dict)):
            return plain_as(self._forms[name], value)
        fresh = {key: entry for key, entry in value.items() if key not in before or before[key] is not entry}
        both = data | plain_as(self._forms[name], fresh)
        return {key: both[key] for key in value}

    def _parsed(self, name: str, data: Any) -> Any:
        """One field of the position from JSON data.

        Of a dict, only the entries that have changed are read again.
        """
        value, before = self._last.get(name, (None, None))
        if not (isinstance(value, dict) and isinstance(data, dict)):
            return parsed(self._forms[name], data, ["position", name])
        fresh = {key: entry for key, entry in data.items() if key not in before or before[key] is not entry}
        both = value | parsed(self._forms[name], fresh, ["position", name])
        return {key: both[key] for key in data}

    def require_bounded(self, position: P) -> None:
        """Raises `BadInput` for a position past the limits. Most orders change nothing that they bear on."""
        last = self._bounded
        if last is None or last.figures is not position.figures or last.setup is not position.setup:
            require_bounded(position)
        if last is None or last.special_rules is not position.special_rules:
            require_sound_rules(position)
        self._bounded = position

    def game(self, state: State) -> Game[P]:
        """The game that a state's data describes. Raises `BadInput`."""
        ruleset, parts = self._ruleset, state["position"]
        for name, data in parts.items():
            if name not in self._forms:
                cause = unknown(N_("Unknown key “{name}”."), name, list(self._forms))
                raise bad_input(key_path(["position", name]), cause)
            if name not in self._last or self._last[name][1] is not data:
                self._last[name] = self._parsed(name, data), data
        for field in fields(ruleset.position):
            if field.name not in parts and field.default is field.default_factory is MISSING:
                raise bad_input(key_path(["position", field.name]), _("This key is required."))
        frames, stack = {frame.tag: frame for frame in ruleset.frames}, []
        for index, entry in enumerate(state["stack"]):
            for name, data in entry.items():
                if name not in frames:
                    raise bad_input(
                        key_path(["stack", index]), unknown(N_("Unknown key “{name}”."), name, list(frames))
                    )
                stack.append(parsed(frames[name], data, ["stack", index, name]))
        position = ruleset.position(**{name: self._last[name][0] for name in parts})
        self.require_bounded(position)
        return Game(ruleset, position, tuple(stack), parsed(Dice, state["dice"], ["dice"]))
