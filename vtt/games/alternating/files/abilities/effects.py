"""The effects of a special rule that a sentence comes to, once all its phrases are read."""

from dataclasses import replace

from vtt.engine.special.records import conditions_in, subject_of
from vtt.files.special_rules.faults import rule_faults
from vtt.games.alternating.files.abilities.clauses import Clause, Frame, Part
from vtt.games.alternating.files.abilities.keywords import enemy_condition
from vtt.games.alternating.files.abilities.parties import BEARER, CHOSEN, TARGET, Party
from vtt.games.alternating.files.abilities.records import Entry, UnreadError, all_of, with_condition
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY

# What a change to the attack becomes when only some dice set it off.
_ON_A_FACE = {
    ("ap", "set"): "set_ap",
    ("ap", "add"): "extra_ap",
    ("damage", "set"): "set_damage",
    ("damage", "add"): "extra_damage",
}
_DEEDS = ("mortal_wounds", "slay", "heal", "revive")
# Notes that a predicate leaves for this module: the change uses up the sentence's die; it replaces a bonus.
_NOTES = ("rolled", "better")


def effects_of(clause: Clause) -> list[Entry]:
    """The effects of a sentence that has been read to its end. Raises `UnreadError`."""
    clause.finish()
    effects = []
    for number in range(len(clause.parts)):
        part = _completed(clause, number)
        effects += [effect for change in part.changes for effect in _effects(clause, part, dict(change))]
    for effect in effects:
        _require_sound(effect, clause.frame)
    return effects


def _completed(clause: Clause, number: int) -> Part:
    """A part with what it shares: the lead, its subject, and for a bare predicate what follows the next."""
    part, lead = clause.parts[number], clause.lead
    later = clause.parts[number + 1 :]
    if later and not (
        part.of or part.by or part.at or part.conditions or part.face or part.die or later[0].die
    ):
        after = _completed(clause, number + 1)
        if not (later[0].face or later[0].prefaced or "score" in part.changes[0]):
            return replace(after, changes=part.changes, of=after.of if _alike(part, after) else lead.of)
    earlier = clause.parts[:number][::-1]
    return replace(
        part,
        of=part.of or lead.of or next((p.of for p in earlier if p.of and _alike(p, part)), None),
        by=part.by or lead.by,
        at=part.at or lead.at,
        conditions=lead.conditions + part.conditions,
        face=part.face or next((p.face for p in earlier if p.face), lead.face),
        die=part.die or next((p.die for p in earlier if p.die), lead.die),
        hostile=part.hostile or lead.hostile,
    )


def _alike(first: Part, second: Part) -> bool:
    """Whether both are deeds, or neither is, and so can have one subject."""
    return len({part.changes[0].keys().isdisjoint(_DEEDS) for part in (first, second)}) == 1


def _effects(clause: Clause, part: Part, change: Entry) -> list[Entry]:
    frame = clause.frame
    rolled, better = (change.pop(note, False) for note in _NOTES)
    if clause.instead and not (
        better or part.face or change.keys() & {"set", "score", "least", "mortal_wounds"}
    ):
        raise UnreadError
    if (frame.rolls and not part.die) or (frame.losing and not rolled):
        raise UnreadError
    if part.face:
        return [_on_a_face(frame, part, change)]
    if not change.keys().isdisjoint(_DEEDS):
        return [_deed(frame, part, change)]
    if not subject_of(change):
        raise UnreadError
    holder, effect = _standing(part, change)
    if frame.action is not None or frame.on:
        return _laid(clause, holder, effect, None if rolled else part.die)
    # A bonus for a charge holds in the melee that the charge starts.
    after_a_charge = any("charged" in condition for condition in conditions_in(effect))
    if holder == CHOSEN or (part.die and not rolled) or (frame.until and not after_a_charge):
        raise UnreadError
    if frame.uses and "roll" not in effect:
        raise UnreadError
    return [{**_given_to(holder, effect, frame), **frame.uses}]


def _holds_rules(party: Party | None) -> bool:
    """Whether the bearer's rule can reach the party, which is then not just whoever it fights."""
    if party is None:
        return False
    return (
        party.is_own
        or party.kind in ("friends", "chosen")
        or (party.kind == "enemies" and bool(party.within))
    )


def _standing(part: Part, change: Entry) -> tuple[Party, Entry]:
    """The party that has a standing change, and the change with its conditions."""
    subject = subject_of(change)
    assert subject is not None
    if VOCABULARY.role_of(subject) == "defence":
        roller, other = part.of or part.at, part.by
        if roller is None and other is not None:
            roller = TARGET
    else:
        roller, other = part.by or part.of, part.at
        if part.by and part.of and part.by != part.of and not (part.by.is_own and part.of.is_own):
            if _holds_rules(part.by) or not _holds_rules(part.of):
                raise UnreadError
            other = part.of
        roller = (
            part.of
            if part.of and part.by and part.of.is_own and part.by.is_own and part.of.keyword
            else roller
        )
    if roller == Party("others") and _holds_rules(other):
        roller = None
    if _holds_rules(roller) or (roller is None and not _holds_rules(other)):
        holder = roller or BEARER
    elif _holds_rules(other) or (roller == TARGET and other is None):
        holder, other, change = other or BEARER, roller, {**change, "against": True}
    else:
        raise UnreadError
    if part.hostile and not (change.get("against") or holder.kind in ("enemies", "chosen")):
        raise UnreadError
    conditions = [_placed(party, condition, holder, other) for party, condition in part.conditions]
    effect = with_condition(change, all_of([*conditions, _of_the_other(other, holder)]))
    return holder, _fitted(effect)


def _of_the_other(other: Party | None, holder: Party) -> Entry:
    """The conditions in the words for the other party of an attack."""
    if other is None or other == TARGET:
        return {}
    if (
        other.kind not in ("others", "enemies")
        or other.wholly
        or other.sight
        or (other.within and not holder.is_own)
    ):
        raise UnreadError
    keyword = {"target": enemy_condition(other.keyword)} if other.keyword else {}
    return {
        **keyword,
        **({"within": other.within} if other.within else {}),
        **({"nearest": True} if other.closest else {}),
    }


def _placed(party: Party | None, condition: Entry, holder: Party, other: Party | None) -> Entry:
    """A condition on a party, as the `holder` of the effect would write it."""
    if party is None or party == holder or (party.is_own and holder.is_own):
        return condition
    if party in (TARGET, other):
        return {"target": condition}
    if party.is_own and holder.kind in ("friends", "enemies"):
        return {"bearer": condition}
    raise UnreadError


def _fitted(effect: Entry) -> Entry:
    """The effect without the naming of a phase, where that says nothing that its subject does not."""
    conditions, subject = dict(effect.get("if", {})), subject_of(effect)
    in_melee = subject in (
        ("allow", "strike-first"),
        *(("characteristic", name) for name in ("attacks", "bonus_attacks", "attack_limit", "ws")),
    )
    if in_melee and conditions.get("attack") == "melee":
        del conditions["attack"]
    # Overwatch takes no modifier anyway.
    if (
        effect.get("roll") == "hit"
        and "modifier" in effect
        and conditions.get("not") == {"stance": "overwatch"}
    ):
        del conditions["not"]
    return {
        **{key: value for key, value in effect.items() if key != "if"},
        **({"if": conditions} if conditions else {}),
    }


def _group(party: Party) -> tuple[Entry, Entry]:
    """A party as the `for` of an effect, and the condition that its members must meet besides."""
    if party.closest or "@" in party.keyword:
        raise UnreadError
    keys = {"within": party.within, "wholly": party.wholly, "sight": party.sight, "others": party.others}
    group = {key: value for key, value in keys.items() if value}
    if party.kind == "friends":
        return {"friends": party.keyword.strip() or True, **group}, {}
    condition = enemy_condition(party.keyword)
    if party.kind == "enemies":
        simple = condition.keys() == {"keyword"}
        return {"enemies": condition["keyword"] if simple else True, **group}, {} if simple else condition
    if not party.within or party.keyword:
        raise UnreadError
    return {**group, "others": True}, {}


def _given_to(holder: Party, effect: Entry, frame: Frame) -> Entry:
    """A standing effect, for the party that has it."""
    if not holder.is_own:
        group, condition = _group(holder)
        source = {"bearer": {"keyword": holder.anchor}} if holder.anchor else {}
        return with_condition({**effect, "for": group}, {**condition, **source})
    whole = holder.kind != "bearer" and not frame.of_weapon and "result" not in effect
    effect = with_condition(effect, {"keyword": holder.keyword.strip()} if holder.keyword else {})
    return {**effect, "to": "unit"} if whole else effect


def _on_a_face(frame: Frame, part: Part, change: Entry) -> Entry:
    """What some of the dice of a roll set off."""
    if frame.rolls or frame.uses or frame.until or frame.on or frame.action is not None:
        raise UnreadError
    face, recipient = dict(part.face), None
    if name := change.get("characteristic"):
        how = "set" if "set" in change else "add"
        if (name, how) not in _ON_A_FACE or change.keys() - {"characteristic", how}:
            raise UnreadError
        change = {_ON_A_FACE[name, how]: change[how]}
        face.pop("dice", None)
    elif subject_of(change):
        raise UnreadError
    elif not change.keys().isdisjoint(_DEEDS):
        recipient, part = part.of, replace(part, of=None)
    if recipient and recipient.is_own:
        change |= {"to": "bearer", **({"dice": 1} if "slay" in change else {})}
    elif "dice" in face or "slay" in change or recipient not in (None, TARGET, part.at):
        raise UnreadError
    holder, effect = _standing(part, {**face, **change})
    if effect.get("against") and recipient:
        raise UnreadError
    return _given_to(holder._replace(kind="bearer") if holder.is_own else holder, effect, frame)


def _occasion(frame: Frame, die: object) -> Entry:
    """The keys that say when an effect is set off."""
    if frame.action is None and not frame.on:
        raise UnreadError
    keys: Entry = {"on": "use"} if frame.action is not None else {"on": frame.on, **frame.uses}
    # In a condition, a number alone is a score to reach.
    faces = {"least": die, "most": die} if isinstance(die, int) and die < 6 else die
    return with_condition({**keys, **frame.each}, frame.trigger | ({"die": faces} if die else {}))


def _deed(frame: Frame, part: Part, change: Entry) -> Entry:
    party, effect = part.of or BEARER, {**_occasion(frame, part.die), **change}
    if part.by or part.at or "slay" in change:
        raise UnreadError
    charged = party == TARGET or party == Party("enemies", within=1)
    if party == CHOSEN or (charged and frame.on == "charge"):
        effect["to"] = "target"
    elif party.is_own:
        effect["to"] = "bearer"
    else:
        effect["for"], condition = _group(party)
        if frame.on == "loss" and not party.others:
            # What is left of its own unit is in the blast too.
            effect["for"].pop("others", None)
        if condition:
            raise UnreadError
    conditions = [_placed(about, condition, BEARER, CHOSEN) for about, condition in part.conditions]
    return with_condition(effect, all_of(conditions))


def _laid(clause: Clause, holder: Party, effect: Entry, die: object) -> list[Entry]:
    """A standing effect that an action or an occasion lays on a party for a while."""
    frame = clause.frame
    if not frame.until and frame.on != "cast":
        raise UnreadError
    until = frame.until or "turn-end"
    if until == "activation-end" and frame.chosen and frame.chosen.kind == "enemies":
        until = "turn-end"
    occasion = {**_occasion(frame, die), "until": until}
    if holder == CHOSEN or (holder.is_own and not frame.chosen):
        lasting = {("while" if key == "if" else key): value for key, value in effect.items()}
        if "unless" in lasting:
            lasting = with_condition(lasting, {"not": lasting.pop("unless")}, "while")
            del lasting["unless"]
        return [{**occasion, **lasting, "to": "target" if holder == CHOSEN else "bearer"}]
    if holder.is_own or frame.chosen:
        raise UnreadError
    token = clause.context.ability[:40].lower()
    aura = with_condition(_given_to(holder, effect, frame), {"bearer": {"token": token}})
    return [{**occasion, "give": token, "to": "bearer"}, aura]


def _require_sound(effect: Entry, frame: Frame) -> None:
    """Raises `UnreadError` for an effect that no file could hold, or whose conditions cannot be judged."""
    entry = {"effects": [effect], **({"action": {}} if effect.get("on") == "use" else {})}
    if any(rule_faults(VOCABULARY, entry, ())):
        raise UnreadError
    laid = {key: value for key, value in effect.items() if key != "on"}
    for key, judged in (("if", effect), ("unless", effect), ("while", laid)):
        fitting = VOCABULARY.conditions_for(judged)
        if any(word not in fitting for each in conditions_in({key: effect.get(key, {})}) for word in each):
            raise UnreadError
