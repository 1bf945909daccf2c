"""Fitting an effect to its figures: what their keywords settle, and what a key of a profile can say."""

from collections.abc import Callable, Iterator
from typing import Any

from vtt.engine.special.records import conditions_in, subject_of
from vtt.games.alternating.files.abilities.records import Entry, all_of, any_of
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY

_OF_A_WEAPON = (
    *(("characteristic", name) for name in ("range", "ammunition")),
    *(("ignore", name) for name in ("sight", "screening")),
    *(("allow", name) for name in ("assault-chains", "all-modes")),
    *(("forbid", name) for name in ("shoot", "react", "other-weapons")),
)


def is_a_weapon_s(effect: Entry) -> bool:
    """Whether an effect is on the attacks made with a weapon, rather than on whoever carries it."""
    subject = subject_of(effect)
    if subject is None or "on" in effect or "for" in effect:
        return effect.get("on") in ("shoot", "strike")
    role = VOCABULARY.role_of(subject)
    return subject in _OF_A_WEAPON or (bool(role) and (role == "attack") != effect.get("against", False))


def settled(effect: Entry, has: Callable[[str], bool]) -> Entry | None:
    """The effect for a figure that `has` some keywords, with those conditions judged. None if they fail."""
    conditions = effect.get("if", {})
    if "unless" in effect and "for" not in effect:
        if (barred := _judged(effect["unless"], has)) == {}:
            return None
        effect = {
            **{k: v for k, v in effect.items() if k != "unless"},
            **({"unless": barred} if barred else {}),
        }
    if "for" in effect and "on" not in effect:
        own = _judged(conditions.get("bearer", {}), has)
        rest = {key: value for key, value in conditions.items() if key != "bearer"}
        found = own if own is None else {**rest, **({"bearer": own} if own else {})}
    else:
        found = _judged(conditions, has)
    if found is None:
        return None
    return {
        **{key: value for key, value in effect.items() if key != "if"},
        **({"if": found} if found else {}),
    }


def _judged(condition: Entry, has: Callable[[str], bool]) -> Entry | None:
    """What is left of a condition once its keywords are judged: nothing if it holds, or None if it fails."""
    left: list[Entry] = []
    for key, wanted in condition.items():
        found: Entry | None = {key: wanted}
        if key == "keyword":
            found = {} if has(wanted) else None
        elif key == "not":
            inner = _judged(wanted, has)
            found = {} if inner is None else {"not": inner} if inner else None
        elif key == "any":
            each = [inner for part in wanted if (inner := _judged(part, has)) is not None]
            found = None if not each else any_of(each) if all(each) else {}
        elif key == "all":
            parts = [_judged(part, has) for part in wanted]
            found = None if None in parts else all_of([part for part in parts if part])
        if found is None:
            return None
        left.append(found)
    return all_of(left)


def friendly_keywords(entry: Entry, *, at_a_friend: bool) -> Iterator[tuple[dict[str, Any], str]]:
    """Each place in a rule that holds a keyword of the bearer's own side, as a table and its key."""
    action = entry.get("action") or {}
    for part in (*entry["effects"], action):
        groups = [part.get("for", {}), *(condition.get("near", {}) for condition in conditions_in(part))]
        yield from ((group, "friends") for group in groups if isinstance(group.get("friends"), str))
    aimed = action.get("if", {}).get("target", {}) if at_a_friend else {}
    yield from [(aimed, "keyword")] * ("keyword" in aimed)


def fold_into_profile(effect: Entry, profile: Entry) -> bool:
    """Writes a plain save as a key of the profile, and says whether the effect is one."""
    name = effect.get("characteristic")
    if name not in ("invulnerable", "ignore_wounds") or effect.keys() != {"characteristic", "set"}:
        return False
    profile[name] = min(str(profile.get(name, "7+")), f"{effect['set']}+")
    return True


def fold_into_mode(effect: Entry, mode: Entry) -> bool:
    """Writes a plain modifier to hit as a key of the weapon, and says whether the effect is one."""
    if effect.get("roll") != "hit" or effect.keys() != {"roll", "modifier"} or abs(effect["modifier"]) > 6:
        return False
    mode["to_hit"] = effect["modifier"]
    return True


def fold_into_unit(effect: Entry, unit: Entry) -> bool:
    """Writes a way of arriving as a key of the unit, and says whether the effect is one."""
    if effect.keys() != {"allow"} or effect["allow"] not in ("deep-strike", "outflank"):
        return False
    unit["may_arrive"] = sorted({*unit.get("may_arrive", []), effect["allow"]})
    return True


def fold_into_power(effect: Entry, power: Entry) -> bool:
    """Writes mortal wounds on the target as a key of the power, and says whether the effect is no more."""
    plain = effect.keys() == {"on", "mortal_wounds", "to", "if"} and effect["if"].keys() == {"power"}
    if not plain or effect["to"] != "target":
        return False
    power["mortal_wounds"] = effect["mortal_wounds"]
    return True
