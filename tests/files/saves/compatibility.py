"""Whether all that one JSON Schema allows is read in the same way under another.

It follows references, so a class may be renamed or moved. A keyword that it does not know must not change.
"""

import math

_LOWER = ("minimum", "exclusiveMinimum", "minItems", "minLength", "minProperties")
_UPPER = ("maximum", "exclusiveMaximum", "maxItems", "maxLength", "maxProperties")
_KNOWN = {
    *(*_LOWER, *_UPPER, "type", "enum", "const", "properties", "required", "additionalProperties"),
    *("propertyNames", "items", "prefixItems", "default", "title", "description", "$schema", "$defs"),
    # The root's, which only leads from a ruleset to its parts. Those are compared by name.
    "allOf",
}
_NONE = object()


def breaks(old, new):
    """A line for each way in which a file that is valid under `old` would be refused or misread."""
    comparison = _Comparison(old.get("$defs", {}), new.get("$defs", {}))
    found = comparison.between(old, new, "save")
    # A name with no dot is a part of the format, such as "alternating-state". The others are classes.
    for name in (name for name in comparison.old if "." not in name):
        if name in comparison.new:
            found += comparison.between(comparison.old[name], comparison.new[name], name)
        else:
            found.append(f"{name}: removed")
    return list(dict.fromkeys(found))


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new, self._open = old, new, set()

    def between(self, old, new, at):
        if old is False or new is True:
            return []
        if new is False:
            return [f"{at}: removed"]
        old = {} if old is True else old
        found = []
        # A key that a file leaves out means its default.
        if "default" in old and not _still_means(old["default"], new.get("default", _NONE)):
            found.append(f"{at}: its default changed")
        # Before references are followed, so that a record that holds itself is recognised.
        if "anyOf" in old or "anyOf" in new:
            return found + self._choices({key: old[key] for key in old if key != "default"}, new, at)
        references = old.get("$ref"), new.get("$ref")
        if all(references) and references in self._open:
            return found
        self._open.add(references)
        found += self._choices(_followed(old, self.old), _followed(new, self.new), at)
        self._open.discard(references)
        return found

    def _choices(self, old, new, at):
        if "anyOf" in old:
            return [line for choice in old["anyOf"] for line in self.between(choice, new, at)]
        if "anyOf" in new:
            tries = [self.between(old, choice, at) for choice in new["anyOf"]]
            return min(tries, key=lambda lines: (f"{at}: its type changed" in lines, len(lines)))
        if "type" in new and (old.get("type"), new["type"]) not in {
            (new["type"],) * 2,
            ("integer", "number"),
        }:
            return [f"{at}: its type changed"]
        return [*self._limits(old, new, at), *self._keys(old, new, at), *self._items(old, new, at)]

    def _limits(self, old, new, at):
        if (allowed := _values(new)) is not None:
            if (before := _values(old)) is None:
                yield f"{at}: only some values are now allowed"
            yield from (f"{at}: {value!r} removed" for value in before or () if value not in allowed)
        for keys, sign in ((_LOWER, 1), (_UPPER, -1)):
            for key in keys:
                if key in new and sign * new[key] > sign * old.get(key, -sign * math.inf):
                    yield f"{at}: {key} narrowed"
        yield from (f"{at}: {key} changed" for key in new if key not in _KNOWN and new[key] != old.get(key))

    def _keys(self, old, new, at):
        before, after = old.get("properties", {}), new.get("properties", {})
        others = old.get("additionalProperties", True), new.get("additionalProperties", True)
        for key in {**before, **after}:
            yield from self.between(before.get(key, others[0]), after.get(key, others[1]), f"{at}.{key}")
        yield from self.between(*others, f"{at}.*")
        yield from self.between(old.get("propertyNames", True), new.get("propertyNames", True), f"{at} keys")
        required = old.get("required", ())
        yield from (f"{at}.{key}: now required" for key in new.get("required", ()) if key not in required)

    def _items(self, old, new, at):
        before, after = old.get("prefixItems", []), new.get("prefixItems", [])
        most = old.get("maxItems", math.inf)
        for index in range(min(max(len(before), len(after)), most)):
            was = before[index] if index < len(before) else old.get("items", True)
            now = after[index] if index < len(after) else new.get("items", True)
            yield from self.between(was, now, f"{at}[{index}]")
        # Only its place says what an item of a named tuple means.
        for index, (was, now) in enumerate(zip(before, after, strict=False)):
            if "title" in was and "title" in now and was["title"] != now["title"]:
                yield f"{at}[{index}]: was {was['title']}, is {now['title']}"
        if most > len(before):
            yield from self.between(old.get("items", True), new.get("items", True), f"{at}[]")


def _followed(schema, definitions):
    rest = {key: value for key, value in schema.items() if key not in ("$ref", "default")}
    return {**definitions[schema["$ref"].rpartition("/")[2]], **rest} if "$ref" in schema else rest


def _still_means(old, new):
    """A default that is a record may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(_still_means(value, new.get(key, _NONE)) for key, value in old.items())
    return old == new
