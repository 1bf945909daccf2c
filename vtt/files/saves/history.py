"""The states of a save's moments as JSON data, each rebuilt from the journal when it is wanted."""

from collections import OrderedDict
from typing import Any

from vtt.files.saves.patches import LONGEST_PATCHED, TooLongError, patched
from vtt.files.saves.states import State
from vtt.files.saves.text import damaged
from vtt.files.text.problems import bad_input
from vtt.wording.language import _

_STATES_KEPT = 32
_CHECKPOINT_DISTANCE = 256


class History:
    """The first state, and the journal's `entries` by number.

    Only a few states are kept: all of them would take the length of the game times the size of its table.
    """

    def __init__(self, start: State) -> None:
        self.start = start
        self.entries: dict[int, dict[str, Any]] = {}
        self._recent = OrderedDict[int, State]()

    def add(self, entry: dict[str, Any], state: State) -> None:
        """Records a journal entry, and the state that it leads to."""
        self.entries[entry["number"]] = entry
        self._keep(entry["number"], state)

    def state(self, number: int) -> State:
        """The state after the entry of that number, or the first for 0. Raises `BadInput`."""
        steps = []
        while number and number not in self._recent:
            steps.append(self.entries[number])
            number = self.entries[number]["parent"]
        steps.reverse()
        state = self._recent[number] if number else self.start
        self._keep(number, state)
        # With a checkpoint a little way back, an undo need not start again from the first state.
        for stretch in (steps[:-_CHECKPOINT_DISTANCE], steps[-_CHECKPOINT_DISTANCE:]):
            if stretch:
                state = _after(state, stretch)
                self._keep(stretch[-1]["number"], state)
        return state

    def _keep(self, number: int, state: State) -> None:
        self._recent[number] = state
        self._recent.move_to_end(number)
        if len(self._recent) > _STATES_KEPT:
            self._recent.popitem(last=False)


def _after(state: State, entries: list[dict[str, Any]]) -> State:
    try:
        after: State = patched(state, (change for entry in entries for change in entry["changes"]))
    except TooLongError as error:
        cause = _("This save’s orders change a table of over {most} values.", most=LONGEST_PATCHED)
        raise bad_input("", cause) from error
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise damaged() from error
    return after
