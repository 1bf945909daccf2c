"""A special rule in plain sentences, made from its effects. "It" is the team that has the rule."""

from collections.abc import Iterator, Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.engine.special.consequences import die_of, rolls_for_members
from vtt.engine.special.occasions import recipient_of
from vtt.engine.special.records import FACE_KEYS, Effect, SpecialRule, subject_of
from vtt.wording.language import N_, _, ngettext
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.special_rules.conditions import Parties, condition_text, group_text, length_text
from vtt.wording.special_rules.labels import choice_words
from vtt.wording.special_rules.phrases import GAP, UNTIL, all_of, faces_text, score_text
from vtt.wording.special_rules.predicates import changes, deed_text
from vtt.wording.terms import capitalised, term, uncapitalised

_IT, _BEARER = N_("it"), N_("the bearer")
_TARGET, _ATTACKER, _ENEMY = N_("the target"), N_("the attacker"), N_("the enemy")
_SUFFERED = ("attacked", "charged", "loss", "destroyed", "morale-drop")
_CONDITIONS = {
    "if": N_("if {clause}"),
    "unless": N_("unless {clause}"),
    "while": N_("whenever {clause}"),
}
_PERIODS = {"game": N_("per game"), "turn": N_("per turn"), "activation": N_("per activation")}
_AIMS = {
    "friend": N_("aimed at a friend"),
    "enemy": N_("aimed at an enemy"),
    "unit": N_("aimed at a friend or an enemy"),
    "spot": N_("aimed at a spot"),
}


def rule_text(position: Position, rule: SpecialRule) -> str:
    """The whole rule: its action, if it has one, and what that does; then its other effects."""
    effects = sorted(rule.effects, key=lambda effect: effect.get("on") != "use")
    sentences = [action_text(position, rule), *(effect_text(position, rule, each) for each in effects)]
    return " ".join(filter(None, sentences))


def effect_text(position: Position, rule: SpecialRule, effect: Effect) -> str:
    """One effect of the rule. What an unfinished one does not say yet is left as a gap."""
    given = {key: value for key, value in effect.items() if value is not None}
    return _ended(_Sentence(position, rule, given).text())


def action_text(position: Position, rule: SpecialRule) -> str:
    """The price, the aim and the limits of the rule's action. Empty if it has none."""
    if (action := rule.action) is None:
        return ""
    price = [phrasebook_of(position).special.cost(action)]
    if "counter" in action:
        price.append(
            _("costs {count} “{counter}”", count=action.get("spend", 1), counter=action["counter"] or GAP)
        )
    parts = [all_of(price) or _("costs nothing")]
    if rule.aims_at in _AIMS:
        reach = _within(position, action["range"]) if "range" in action else ""
        parts.append(_spaced(_(_AIMS[rule.aims_at]), reach, _("in sight") if action.get("sight") else ""))
    if "least_range" in action:
        parts.append(_("no nearer than {length}", length=length_text(position, action["least_range"])))
    if "uses" in action:
        parts.append(_spaced(_uses(action), _("for the whole side") if action.get("shared") else ""))
    parties = Parties(_(_IT), _(_TARGET), _(_IT))
    if "if" in action:
        parts.append(_("only if {clause}", clause=condition_text(position, action["if"], parties)))
    if "unless" in action:
        parts.append(_("not if {clause}", clause=condition_text(position, action["unless"], parties)))
    return _spaced(_ended(_("Action: {terms}", terms=_listed(parts, ", "))), *_aiming(position, action))


def _aiming(position: Position, action: Mapping[str, Any]) -> Iterator[str]:
    """The sentences on who may spot for an action, and on how it scatters."""
    if "spotter" in action:
        friend = Parties(_("that friend"), _(_TARGET), _(_IT))
        clause = condition_text(position, action["spotter"], friend) or GAP
        yield _("A friend’s sight will do if {clause}.", clause=clause)
    if "scatter" in action:
        die, scatter = position.vocabulary.die, action["scatter"]
        faces = score_text(die, scatter["score"]) if scatter.get("score") else GAP
        yield _(
            "It lands on the spot on {faces}, and otherwise a D{sides} away, in a direction that is rolled.",
            faces=faces,
            sides=die.sides,
        )
        if scatter.get("unseen"):
            yield _("That is {count} harder if it cannot see the spot itself.", count=scatter["unseen"])


def _ended(sentence: str) -> str:
    return capitalised(sentence) + ("" if sentence.endswith(GAP) else ".")


def _listed(parts: list[str], between: str) -> str:
    return between.join(filter(None, parts))


def _spaced(*parts: str) -> str:
    return _listed(list(parts), " ")


def _within(position: Position, length: Any) -> str:
    return _("within {length}", length=length_text(position, length))


def _uses(limit: Mapping[str, Any]) -> str:
    period = _(_PERIODS.get(limit.get("per", "game"), _PERIODS["game"]))
    if limit["uses"] == 1:
        return _("once {period}", period=period)
    return _("up to {count} times {period}", count=limit["uses"], period=period)


class _Sentence:
    """The sentence for one effect, with no capital and no full stop."""

    def __init__(self, position: Position, rule: SpecialRule, effect: Effect) -> None:
        self.position, self.rule, self.effect = position, rule, effect
        vocabulary, subject = position.vocabulary, subject_of(effect)
        # The editor may not have chosen the subject's name yet.
        named = subject and (
            subject[0] == "intercept" or subject[1] in vocabulary.effect_keys[subject[0]].choices
        )
        self.subject = subject if named else None
        self.role = vocabulary.role_of(self.subject) if self.subject else ""
        self.on_faces = "roll" in effect and not effect.keys().isdisjoint(FACE_KEYS)
        # A rule that nothing has yet, as on the shelf, is meant for terrain if it waits to be entered.
        entered = any(each.get("on") == "enter" for each in rule.effects)
        self.of_terrain = not rule.everyone and (
            rule.given_to.keys() <= {"kinds", "pieces"} if rule.given_to else entered
        )

    def text(self) -> str:
        if "on" in self.effect:
            return self._trigger()
        return f"{self._standing()} ({_uses(self.effect)})" if "uses" in self.effect else self._standing()

    def _standing(self) -> str:
        scope, conditions = self._scope(), self._conditions(self._opponent(), "if", "unless")
        if "intercept" in self.effect:
            faces = score_text(self.position.vocabulary.die, self.effect["intercept"])
            guard = _(
                "on a roll of {faces}, it takes a hit in place of {whom}", faces=faces, whom=scope or GAP
            )
            takes = choice_words(self.position, "takes", self.effect.get("takes", ""))
            return _spaced(guard, takes and f"({uncapitalised(takes)})", conditions)
        if not (self.on_faces or self.effect.get("against")):
            return _spaced(self._change(scope or _(_IT)), conditions)
        # With two parties in the sentence, a condition comes first, where "it" can only be the bearer.
        sentence = _listed([conditions, self._change(_(_IT))], ", ")
        return _("for {whom}: {sentence}", whom=scope, sentence=sentence) if scope else sentence

    def _opponent(self) -> str:
        """What the other party is called where the effect's subject is asked about."""
        if self.position.vocabulary.follows_fire(self.subject):
            return _(_TARGET if self.effect.get("against") else _ATTACKER)
        if not self.role:
            return _(_ENEMY if self.effect.get("against") or "roll" in self.effect else _TARGET)
        return _(_TARGET if (self.role == "attack") != bool(self.effect.get("against")) else _ATTACKER)

    def _other(self) -> str:
        """What the other party is called when the deeds are done."""
        if "on" not in self.effect:
            return self._opponent()
        return _(_ATTACKER if self.effect["on"] in _SUFFERED else _TARGET)

    def _conditions(self, other: str, *keys: str) -> str:
        aura = "on" not in self.effect and ("for" in self.effect or self.effect.get("to") == "unit")
        parties = Parties(_(_IT), other, _(_BEARER if aura else _IT))
        clauses = {
            key: condition_text(self.position, self.effect[key], parties)
            for key in keys
            if key in self.effect
        }
        return _listed(
            [_(_CONDITIONS[key], clause=clause) for key, clause in clauses.items() if clause], ", "
        )

    def _scope(self) -> str:
        """Whom a standing effect holds for. Empty if that is just the bearer."""
        noun = _(phrasebook_of(self.position).special.team)
        if "for" in self.effect:
            return self._group()
        if self.of_terrain:
            return _("each {noun} in this terrain", noun=noun)
        return _("its whole unit") if self.effect.get("to") == "unit" else ""

    def _group(self) -> str:
        group, standing = self.effect["for"], "on" not in self.effect
        noun = group_text(self.position, group)
        each = _("each other {noun}", noun=noun) if group.get("others") else _("each {noun}", noun=noun)
        if "within" not in group:
            return _("each {noun} in this terrain", noun=noun) if self.of_terrain and standing else each
        around = group.get("around", "spot" if self._is_aimed_at_a_spot() else "bearer")
        middle = {
            "spot": _("of the chosen spot"),
            "target": _("of the attacker") if self.effect.get("on") in _SUFFERED else _("of the target"),
            "bearer": _("of this terrain") if self.of_terrain and standing else "",
        }
        wholly = _("wholly") if group.get("wholly") else ""
        return _spaced(each, wholly, _within(self.position, group["within"]), middle.get(around, ""))

    def _is_aimed_at_a_spot(self) -> bool:
        return self.effect.get("on") == "use" and self.rule.aims_at == "spot"

    def _change(self, whom: str) -> str:
        """The clause for what a standing effect does, for as long as `whom` has it."""
        effect, against = self.effect, self.effect.get("against")
        if self.on_faces:
            return self._faces(whom)
        predicate = all_of(changes(self.position, effect)) or GAP
        if not against:
            return _spaced(whom, predicate)
        if self.role == "defence" or self.position.vocabulary.follows_fire(self.subject):
            return _("when {whom} attacks, its target {predicate}", whom=whom, predicate=predicate)
        if effect.get("forbid") == "embark":
            return _("no unit can embark in {whom}", whom=whom)
        return _("the enemy {predicate} against {whom}", whom=whom, predicate=predicate)

    def _faces(self, whom: str) -> str:
        """The clause for what some of a roll's dice set off."""
        effect, vocabulary, shows = self.effect, self.position.vocabulary, []
        if "natural" in effect:
            shows.append(_("is a natural {faces}", faces=faces_text(effect["natural"])))
        if "modified" in effect:
            shows.append(_("comes to {faces} after modifiers", faces=faces_text(effect["modified"])))
        if "result" in effect:
            shows.append(_("succeeds") if effect["result"] == "passed" else _("fails"))
        blanks = {"rolls": choice_words(self.position, "roll", effect["roll"]), "shows": all_of(shows)}
        if effect.get("against"):
            roller, lead = (
                self._opponent(),
                _("each time one of the enemy’s {rolls} against {whom} {shows}", whom=whom, **blanks),
            )
        elif whom == _(_IT):
            roller, lead = whom, _("each time one of its {rolls} {shows}", **blanks)
        else:
            roller, lead = (
                _(_IT),
                _("each time one of the {rolls} made by {whom} {shows}", whom=whom, **blanks),
            )
        if effect.get("dice", 1) > 1:
            lead = _("{event} on at least {count} dice of one roll", event=lead, count=effect["dice"])
        elif "dice" in effect:
            lead = _("{event}, but only once in a roll", event=lead)
        if effect.get("passes"):
            return _listed([lead, _("that test counts as passed")], ", ")
        keys = [key for key in vocabulary.on_faces if key in effect and key not in vocabulary.deeds]
        added = all_of(deed_text(self.position, effect, key) for key in keys)
        deeds = [] if "on" in effect else list(self._deeds())
        return _listed([lead, all_of([*deeds, added and _spaced(roller, added)]) or GAP], ", ")

    def _trigger(self) -> str:
        effect, position = self.effect, self.position
        when = choice_words(position, "on", effect["on"]) or GAP
        if self.of_terrain and effect["on"] == "enter":
            when = _("when a {noun} enters this terrain", noun=_(phrasebook_of(position).special.team))
        elif self.of_terrain:
            when = _spaced(when, _("(in this terrain)"))
        clauses = list(self._deeds())
        if subject_of(effect):
            lasting = _spaced(self._change(self._recipient()), self._conditions(self._opponent(), "while"))
            clauses.append(_spaced(lasting, self._until("turn-end")))
        lead = [when, self._conditions(self._other(), "if", "unless"), self._die()]
        notes = [_uses(effect)] if "uses" in effect else []
        if effect.get("template"):
            notes.append(_("once for each figure under the template"))
        if effect.get("each"):
            notes.append(_("once for each bearer"))
        sentence = _listed([*lead, all_of(clauses) or GAP], ", ")
        return f"{sentence} ({_listed(notes, ', ')})" if notes else sentence

    def _die(self) -> str:
        if (
            not isinstance(self.effect.get("if"), Mapping)
            or (span := die_of(self.position, self.effect)) is None
        ):
            return ""
        blanks = {"sides": self.position.vocabulary.die.sides, "faces": faces_text(span)}
        if self.effect.get("for_each") == "lost":
            return _("for each {faces} on a D{sides} rolled per figure that it has lost", **blanks)
        if self.effect.get("for_each") == "figure":
            return _("for each {faces} on a D{sides} rolled per figure that it has left", **blanks)
        if rolls_for_members(self.effect):
            return _("on a roll of {faces} on a D{sides} for each", **blanks)
        return _("on a roll of {faces} on a D{sides}", **blanks)

    def _recipient(self) -> str:
        """Whom the deeds are done to."""
        if "for" in self.effect and "on" in self.effect:
            return self._group()
        if not ("on" in self.effect or self.subject):
            return _(_IT)
        whom = recipient_of(self.position.vocabulary, self.rule, self.effect)
        return {"target": self._other(), "unit": _("its whole unit")}.get(whom, _(_IT))

    def _until(self, default: str = "") -> str:
        until = self.effect.get("until", default)
        # With an enemy in the sentence, "its" could be either's.
        if until == "next-activation" and self._recipient() == _(_IT) and not self.effect.get("against"):
            return _("until its next activation")
        return _(UNTIL[until]) if until in UNTIL else ""

    def _deeds(self) -> Iterator[str]:
        """A clause for what is done to the recipient, and one for each deed of the bearer or its side."""
        effect, whom = self.effect, self._recipient()
        done = {
            key: deed_text(self.position, effect, key)
            for key in self.position.vocabulary.deeds
            if key in effect
        }
        if "give" in done:
            done["give"] = _spaced(done.pop("give"), self._until())
        if predicate := all_of(done.values()):
            yield _spaced(whom, predicate)
        if effect.get("fire"):
            yield _("it fires out of turn at {whom}", whom=whom)
        yield from self._for_the_side()
        yield from self._on_terrain()

    def _for_the_side(self) -> Iterator[str]:
        if "counter" in self.effect:
            counter = self.effect["counter"]
            by, name = counter.get("add") or 0, counter.get("name") or GAP
            if by < 0:
                yield _("the bearer’s side loses {count} “{counter}”", count=-by, counter=name)
            else:
                yield _("the bearer’s side gains {count} “{counter}”", count=by, counter=name)
        if (points := self.effect.get("points", 0)) > 0:
            yield ngettext(
                "the bearer’s side scores {count} point", "the bearer’s side scores {count} points", points
            )
        elif points:
            yield ngettext(
                "the bearer’s side loses {count} point", "the bearer’s side loses {count} points", -points
            )

    def _on_terrain(self) -> Iterator[str]:
        effect, aimed = self.effect, self._is_aimed_at_a_spot()
        spot = _("at the chosen spot")
        if "place" in effect:
            on_other = _("on {whom}", whom=self._other())
            where = spot if aimed else on_other if effect.get("to") == "target" else _("where it stands")
            kind, radius = (
                term(effect["place"].get("kind") or GAP),
                length_text(self.position, effect["place"].get("radius")),
            )
            placed = _(
                "it places the terrain “{kind}”, {radius} in radius, {where}",
                kind=kind,
                radius=radius,
                where=where,
            )
            drift = effect["place"].get("drift")
            drifting = (
                _("(it drifts {length} a turn)", length=length_text(self.position, drift)) if drift else ""
            )
            yield _spaced(placed, self._until(), drifting)
        if "clear" in effect:
            yield _(
                "it removes any terrain “{kind}” {where}",
                kind=term(effect["clear"] or GAP),
                where=spot if aimed else _("beside it"),
            )
