"""Random special rules, made from a game's vocabulary and from nothing else."""

from dataclasses import replace

from vtt.engine.special.records import FACE_KEYS, SUBJECTS
from vtt.engine.special.using import UseRule
from vtt.files.special_rules.entries import read_rules
from vtt.files.text.problems import BadInput

_FRAMING = {*SUBJECTS, *FACE_KEYS, "on", "if", "unless", "while", "to", "for", "against"}
_LIMITS = {"each", "until", "uses", "per", "count", "dice", "for_each"}


def random_value(rng, position, key, value, depth=0):
    names = {
        "token": ["red", "green"],
        "keyword": ["infantry", "vehicle", "leader", "character"],
        "counter": ["luck"],
        "power": ["smite"],
        "weapon": sorted({w for f in position.figures.values() for w in f.profile.weapon_ids}) or ["none"],
        "kind": ["smoke", "woods", "crater", "hedge", "rock"],
        "side": list(position.setup.side),
    }
    match value.kind:
        case "switch":
            return rng.random() < 0.8
        case "whole" | "number":
            low = 1 if key in ("score", "intercept") else -2
            return rng.randint(
                int(max(value.least, low)),
                int(min(value.most, 5 if low == 1 or value.least > 1 else 1 + ("extra" not in key))),
            )
        case "length":
            return rng.choice([2, 6] if key == "radius" else [3, 12, 40])
        case "amount":
            return rng.choice([1, 1, 2, 4 if key == "set" else "D3"])
        case "span":
            return rng.choice([1, 4, 6, {"least": 2}, {"most": 4}, {"least": 5}])
        case "choice":
            return rng.choice(value.choices)
        case "name":
            return rng.choice(names[value.names])
        case "who":
            return rng.choice([True, True, rng.choice(names["keyword"])])
        case "table":
            keys = [key for key in value.fields if key in value.required or rng.random() < 0.5]
            return {key: random_value(rng, position, key, value.fields[key], depth) for key in keys}
        case "conditions":
            return [random_condition(rng, position, depth + 1) for _ in range(2)]
    return random_condition(rng, position, depth + 1)


def random_condition(rng, position, depth=0):
    conditions = position.vocabulary.conditions
    key = rng.choice([key for key, value in conditions.items() if depth < 2 or "condition" not in value.kind])
    return {key: random_value(rng, position, key, conditions[key], depth)}


def random_effect(rng, position, standing=False):
    vocabulary, effect = position.vocabulary, {}

    def add(key, keys=None):
        effect[key] = random_value(rng, position, key, (keys or vocabulary.effect_keys)[key])

    if not standing and rng.random() < 0.5:
        effect["on"] = "use" if rng.random() < 0.3 else rng.choice(vocabulary.effect_keys["on"].choices)
    if "on" not in effect or rng.random() < 0.2:
        add(rng.choice([*SUBJECTS, *["roll", "roll", "characteristic"] * 2]))
    if "roll" in effect and rng.random() < 0.4:
        add(rng.choice(FACE_KEYS))
    keys = vocabulary.keys_for(effect)
    outcomes = [
        key
        for key in keys
        if key not in _FRAMING | _LIMITS
        and not (standing and key in vocabulary.deeds and key not in vocabulary.on_faces)
    ]
    for key in rng.sample(outcomes, min(len(outcomes), rng.choice([1, 1, 2]))):
        add(key, keys)
    for key in keys:
        if (
            key not in effect
            and key not in (*outcomes, *FACE_KEYS, *vocabulary.deeds)
            and rng.random() < 0.15 + 0.8 * ("intercept" in effect and key == "for")
        ):
            add(key, keys)
    if "on" in effect and rng.random() < 0.2:
        effect["if"] = {"die": 4}
        if rng.random() < 0.3:
            add("for_each")
    return effect


def random_rule(rng, position, name, accepts=lambda _effect: True, standing=False):
    """A sound rule, given to something in the position. It is the first try that the file reader takes."""
    vocabulary, figures = position.vocabulary, list(position.figures.values())
    bearers = {
        "sides": list(position.setup.side),
        "units": list(position.units),
        "profiles": [figure.profile.id for figure in figures],
        "weapons": [weapon for figure in figures for weapon in figure.profile.weapon_ids],
        "kinds": [piece.kind for piece in position.setup.table.pieces],
    }
    while True:
        effects = [random_effect(rng, position, standing) for _ in range(rng.choice([1, 1, 2]))]
        kind = rng.choice([kind for kind in bearers if bearers[kind]])
        entry = (
            {"everyone": True} if rng.random() < 0.4 else {"given_to": {kind: [rng.choice(bearers[kind])]}}
        )
        if any(effect.get("on") == "use" for effect in effects):
            keys = [key for key in vocabulary.action_keys if rng.random() < 0.2]
            entry["action"] = {
                key: random_value(rng, position, key, vocabulary.action_keys[key]) for key in keys
            }
        try:
            if all(map(accepts, effects)):
                return read_rules(vocabulary, {name: {**entry, "effects": effects}})[name]
        except BadInput:
            continue


def with_random_rules(rng, position, count=12, **keys):
    return replace(
        position, special_rules=tuple(random_rule(rng, position, f"r{n}", **keys) for n in range(count))
    )


def random_uses(ruleset, rng, position, decision):
    """Now and then, orders to use a rule: one that is refused, and some that are legal."""
    if decision.kind != "action" or rng.random() < 0.6:
        return []
    action, team = ruleset.actions.by_name[UseRule.order.do], rng.choice(decision.units)
    return [
        action.order("none", unit=team),
        *action.random_orders(position.known([decision.side]), team, rng),
    ]
