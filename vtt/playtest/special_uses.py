"""T14: which special rules an event shows in play, and whose doing a rule's harm is."""

from collections.abc import Collection

from vtt.engine.events import Event
from vtt.engine.position import Position
from vtt.engine.special.bearers import borne_by, index_of
from vtt.engine.special.conditions import gap, side_of
from vtt.engine.special.occasions import recipient_of
from vtt.engine.special.records import SpecialRule, subject_of

# The events that start an attack or a use. All that follows from one is the same occasion.
_DEEDS = ("fires", "strikes", "combat", "uses")
# Those that start an occasion on which each team counts for itself.
_OTHER_STARTS = (
    "turn",
    "card",
    "event-card",
    "activated",
    "marches",
    "advances",
    "crosses",
    "charges",
    "casts",
)


def leaves_a_trace(position: Position, rule: SpecialRule, logged: Collection[str]) -> bool:
    """Whether an event can name the rule. `logged` are the characteristics that are named outside an attack.

    None names a rule that only forbids or allows something, or changes a setting or a range.
    """
    for effect in rule.effects:
        subject = subject_of(effect)
        if "on" in effect or subject is None or subject[0] == "roll" or position.vocabulary.role_of(subject):
            return True
        if effect.get("characteristic") in logged:
            return True
    return rule.action is not None


class SpecialUses:
    """Follows a game's events, so that a rule counts once on each occasion, however often it is named."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self.next_occasion()

    def next_occasion(self) -> None:
        self._counted: set[tuple[str, str]] = set()
        self._is_one_deed = False
        # The teams that may set a rule off, the likeliest last; and the one that did, by rule.
        self._parties: list[str] = []
        self._sources: dict[str, str] = {}

    def fresh_in(self, event: Event) -> list[str]:
        """The ids of the rules that come into play with the event."""
        values = event.values
        if event.kind in _DEEDS or event.kind in _OTHER_STARTS:
            self.next_occasion()
            self._is_one_deed = event.kind in _DEEDS
            self._parties = [team for key in ("target", "unit") if (team := values.get(key))]
        elif event.kind == "lost" or values.get("purpose") == "special":
            self._parties.append(values["unit"])
        if event.kind == "effect-over":
            return []
        named = (
            rule for part in (values, *values.get("tests", ())) for rule in part.get("special_rules", ())
        )
        apart = not self._is_one_deed or values.get("purpose") == "morale"
        # What one rule does to several teams at once is one use of it.
        team = values.get("unit", "") if apart and self._is_a_teams_own(event) else ""
        fresh = [
            rule
            for rule in dict.fromkeys(named)
            if not rule.startswith(":")
            and (rule, team) not in self._counted
            and (team or all(rule != other for other, _team in self._counted))
        ]
        self._counted.update((rule, team) for rule in fresh)
        return fresh

    def _is_a_teams_own(self, event: Event) -> bool:
        """Whether the event is a roll or a step of one team, and not what a deed goes on to do."""
        if event.kind == "roll":
            return event.values.get("purpose") not in (
                "amount",
                "mortal",
                "hit",
                "wound",
                "accuracy",
                "effect",
            )
        return event.kind in ("automatic", *_OTHER_STARTS)

    def striker(self, event: Event, position: Position) -> str | None:
        """The enemy whose rule strikes a team in a `rule-strikes` event.

        None for terrain, for a team's own rule, and for a friend's. The event does not say, as that may be a
        secret: it is the bearer that last took part, or else the nearest.
        """
        victim, rule = event.values["unit"], index_of(self._start).by_id.get(event.values["special_rules"][0])
        if rule is None or not self._reaches_others(rule):
            return None
        if rule.id not in self._sources:
            nearest = sorted(position.standing, key=lambda team: gap(position, team, victim))
            others = (team for team in (*self._parties[::-1], *nearest) if team != victim)
            self._sources[rule.id] = next(
                (team for team in others if self._bears(position, team, rule)), victim
            )
        source = self._sources[rule.id]
        return source if side_of(position, source) != side_of(position, victim) else None

    def _bears(self, position: Position, team: str, rule: SpecialRule) -> bool:
        # A team that has just been destroyed bears its figures' rules only as it began.
        holder = self._start if team in self._start.owners else position
        return team in holder.owners and any(own.id == rule.id for own in borne_by(holder, team))

    def _reaches_others(self, rule: SpecialRule) -> bool:
        vocabulary = self._start.vocabulary
        harmful = (
            effect for effect in rule.effects if not effect.keys().isdisjoint((*vocabulary.harms, "slay"))
        )
        return any(
            ("on" in effect and "for" in effect) or recipient_of(vocabulary, rule, effect) == "target"
            for effect in harmful
        )
