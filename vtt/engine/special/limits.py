"""T14: counting the uses of what a rule allows only so many times."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from vtt.engine.position import Position
from vtt.engine.special.records import FACE_KEYS, Applied, Mark
from vtt.engine.special.tokens import marked
from vtt.engine.steps import Play

# Before what is counted, the mark of a use that the attack under way has already paid for.
_PAID = "paid "
# The keys by which an effect changes a roll, whatever its dice show.
_CHANGES = ("modifier", "best_of_two", "automatic", "score", "multiply", "least", "most")


def uses_left(position: Position, holder: str, what: str, limit: Mapping[str, Any]) -> int:
    """How many of the `uses` that an effect or an action is limited to are left to a team."""
    used = sum(mark.what == f"used {what}" for mark in position.marks.get(holder, ()))
    return max(int(limit["uses"]) - used, 0)


def count_use(play: Play[Any], holder: str, what: str, limit: Mapping[str, Any]) -> None:
    play.position = marked(play.position, holder, f"used {what}", limit.get("per", "game"), again=True)


def begin_attack(play: Play[Any]) -> None:
    """Starts an attack, which takes one use of a limited effect, however many dice that touches."""
    marks = play.position.marks
    if play.position.special_rules and any(m.what.startswith(_PAID) for own in marks.values() for m in own):
        kept = {team: tuple(m for m in own if not m.what.startswith(_PAID)) for team, own in marks.items()}
        play.update(marks={team: own for team, own in kept.items() if own})


def use_on_roll(play: Play[Any], effects: Iterable[Applied]) -> None:
    """Uses up the limited effects that change a roll whatever its dice show."""
    for applied in effects:
        if applied.holder and _always_acts(applied):
            _use(play, applied)


def use_on_dice(
    play: Play[Any], effects: Sequence[Applied], faces: Sequence[int], acts: Callable[[Applied, int], bool]
) -> None:
    """Uses up the limited effects that alone had to act on one of those faces."""
    if not any(applied.holder for applied in effects):
        return
    for applied in sorted(effects, key=lambda each: bool(each.holder) and not _always_acts(each)):
        left = [face for face in faces if not acts(applied, face)]
        if len(left) < len(faces) and applied.holder and not _always_acts(applied):
            _use(play, applied)
        faces = left


def _always_acts(applied: Applied) -> bool:
    return applied.effect.keys().isdisjoint(FACE_KEYS) and not applied.effect.keys().isdisjoint(_CHANGES)


def _use(play: Play[Any], applied: Applied) -> None:
    if play.position.vocabulary.rolls[applied.effect["roll"]].role:
        paid = Mark(_PAID + applied.counted_as, "activation")
        if paid in play.position.marks.get(applied.holder, ()):
            return
        play.position = marked(play.position, applied.holder, *paid)
    count_use(play, applied.holder, applied.counted_as, applied.effect)
