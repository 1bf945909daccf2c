"""Every way in which the dice can fall on one order, found by playing it. No rule is known here."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from vtt.engine.dice import Dice
from vtt.engine.orders import Default


@dataclass(frozen=True)
class _Scripted(Dice):
    """Dice that show the faces of `script`, then 1s or the `highest`, and note their sides in `asked`."""

    script: tuple = ()
    highest: bool = False
    asked: list = field(default_factory=list)

    def roll(self, purpose, count, sides, stream):
        first = len(self.asked)
        self.asked.extend([sides] * count)
        return [*self.script[first : first + count], *[sides if self.highest else 1] * count][:count], self


def _without_faces(value):
    if isinstance(value, dict):
        return {key: _without_faces(part) for key, part in value.items() if key != "dice"}
    return [_without_faces(part) for part in value] if isinstance(value, list) else value


def outcomes(game, order):
    """(chance, position, events) for each outcome, with minor decisions and reactions left to their defaults.

    Faces that tell the same story are followed only once.
    """
    frames = game.question.judge(game.position.known([game.decision.side]), order)
    ordered = replace(game, stack=(*game.stack[:-1], *reversed(frames)))

    def play(script, highest=False):
        dice = _Scripted(0, script=script, highest=highest)
        after, events = replace(ordered, dice=dice).resumed()
        while after.decision and (after.decision.minor or after.decision.kind == "reaction"):
            after, more = after.apply(Default())
            events += more
        return after.position, events, dice.asked

    def explore(script, chance, played):
        position, events, asked = played
        if len(asked) <= len(script):
            yield chance, position, events
            return
        sides, stories = asked[len(script)], defaultdict(list)
        for face in range(1, sides + 1):
            then = played if face == 1 else play((*script, face))
            # Under the best of two, a die matters only if the next is a poor one.
            events = then[1] + (play((*script, face), True)[1] if game.position.special_rules else [])
            story = repr([(event.kind, _without_faces(dict(event.values))) for event in events])
            stories[story].append((face, then))
        for (face, then), *others in stories.values():
            yield from explore((*script, face), chance * (1 + len(others)) / sides, then)

    return list(explore((), 1.0, play(())))


def mean(found, read):
    """The expected value of `read(position, events)` over the outcomes."""
    return sum(chance * read(position, events) for chance, position, events in found)


def passes(purpose):
    """A reader of the dice that passed in the rolls of that purpose."""

    def read(_position, events):
        rolls = [e.values for e in events if e.kind == "roll" and e.values["purpose"] == purpose]
        return sum(test["passes"] for roll in rolls for test in roll.get("tests", [roll]))

    return read
