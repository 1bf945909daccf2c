"""The text of a scenario, an army or a variant: written afresh, or changed only where its values differ."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

import tomli
import tomli_w
import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Table, Whitespace

from vtt.files.text.lines import comments_in
from vtt.files.text.merging import matched_indexes
from vtt.files.text.parsing import is_json, parse_text

Document = Mapping[str, Any]

_LONGEST_LINE = 110
_INNERMOST = re.compile(r"\[\n(?: *-?\d[\d.e+-]*,\n)+ *\]")
_POINTS = re.compile(r"\[\n(?: *\[[-\d.e+, ]*\],\n)+ *\]")
_INDENT = re.compile(r"(?<=\n)[ \t]+")


def plain_data(value: Any) -> Any:
    """The value as a file gives it back: with lists for tuples, and no key whose value is None."""
    if isinstance(value, Mapping):
        return {key: plain_data(item) for key, item in value.items() if item is not None}
    return [plain_data(item) for item in value] if isinstance(value, list | tuple) else value


def fresh_text(document: Document, *, as_json: bool = False) -> str:
    """The text of a new file that holds the document, as TOML unless `as_json`."""
    if as_json:
        return json.dumps(document, indent=1, ensure_ascii=False) + "\n"
    return _POINTS.sub(_on_one_line, _INNERMOST.sub(_on_one_line, tomli_w.dumps(plain_data(document))))


def _on_one_line(array: re.Match[str]) -> str:
    """An array on one line, if it fits there. tomli-w gives every number a line of its own."""
    line = f"[{' '.join(array[0][1:-1].split()).removesuffix(',')}]"
    return line if len(line) <= _LONGEST_LINE else array[0]


def rewritten(text: str, old: Document, new: Document) -> tuple[str, bool]:
    """The `text` that holds `old`, changed to hold `new`; and whether all its layout could be kept.

    Values that stay the same stay as they are spelt. Raises `BadInput` if `text` cannot be parsed.
    """
    spelt = parse_text(text)
    wanted = deepcopy(spelt)
    _change(wanted, spelt, old, new)
    if is_json(text):
        indent = found[0] if (found := _INDENT.search(text)) else None
        before, after = (json.dumps(data, indent=indent, ensure_ascii=False) for data in (spelt, wanted))
        return after + "\n", text.strip() in (before, json.dumps(spelt, indent=indent))
    # tomlkit is slow on a large table, and the product's own layout needs no keeping.
    if text == fresh_text(spelt):
        return fresh_text(wanted), True
    try:
        edited = _edited_toml(text, spelt, old, new)
        if tomli.loads(edited) == wanted:
            return edited, True
    except (TOMLKitError, tomli.TOMLDecodeError, LookupError, ValueError):
        pass
    # tomlkit cannot make every change to a table that is written in several places.
    return fresh_text(wanted), False


def _edited_toml(text: str, spelt: Document, old: Document, new: Document) -> str:
    tree = tomlkit.parse(text.removesuffix("\n") + "\n")
    headings, ending = _lift_headings(tree)
    _change(tree, spelt, old, new)
    for table, lines in headings:
        table.trivia.indent = lines + table.trivia.indent.lstrip("\n")
    edited = tree.as_string() + ending
    # A comment outlives the value that it stood beside.
    orphans = Counter(comments_in(text)) - Counter(comments_in(edited))
    return "\n".join([edited, *orphans.elements(), ""]) if orphans else edited


def _lift_headings(tree: Container) -> tuple[list[tuple[Table, str]], str]:
    """Takes out the comments and blank lines above each table's heading, and at the end, and returns them.

    To tomlkit they are the end of the table before, with which they would be moved or deleted.
    """
    headings, last = [], tree
    for table in _tables(tree):
        if not table.is_super_table():
            # Those above the first heading follow the file's own keys, which tomlkit keeps apart.
            headings.append((table, "" if last is tree else _lift_ending(last)))
            last = table.value
    return headings[1:], _lift_ending(last)


def _tables(container: Container) -> Iterator[Table]:
    """The tables that have a heading, or are part of one, in the order of the text."""
    for key, item in container.body:
        for table in item.body if isinstance(item, AoT) else [item]:
            if isinstance(table, Table) and key is not None and not key.is_dotted():
                yield table
                yield from _tables(table.value)


def _lift_ending(container: Container) -> str:
    """Takes the comments and blank lines off the end of a table, and returns them."""
    lines = ""
    while container.body and isinstance(container.body[-1][1], Comment | Whitespace):
        lines = container.body.pop()[1].as_string() + lines
    return lines


def _change(node: Any, spelt: Any, old: Any, new: Any) -> None:
    """Makes a table or a list, plain or tomlkit's, hold `new`. `spelt` is what it holds, as written."""
    if isinstance(old, dict):
        _change_table(node, spelt, old, new)
    else:
        _change_list(node, spelt, old, new)


def _change_table(node: Any, spelt: Any, old: Any, new: Any) -> None:
    # Normalising respells keys, and keeps their order.
    written = dict(zip(old, (key for key in spelt if key != "$schema" or key in old), strict=True))
    renamed = _renamed_keys(old, new)
    for key in old:
        if key not in new and key not in renamed:
            del node[written[key]]
        else:
            _change_item(node, written[key], spelt[written[key]], old[key], new[renamed.get(key, key)])
    for key in new:
        if key not in old and key not in renamed.values():
            node[key] = _styled(new[key], node)
    for key, new_key in renamed.items():
        _rename(node, written[key], new_key)


def _renamed_keys(old: Document, new: Document) -> dict[str, str]:
    """The entries that have another id in the same place, as when a profile is given a new name."""
    return {
        before: after
        for before, after in zip(old, new, strict=False)
        if before not in new and after not in old and isinstance(old[before], dict)
        if isinstance(new[after], dict)
    }


def _rename(node: Any, key: str, new_key: str) -> None:
    if isinstance(node, Table | InlineTable):
        item: Any = node.item(key)
        if isinstance(item, Table):
            item.invalidate_display_name()
        # tomlkit has no public way to rename a key where it stands.
        node.value._replace(key, new_key, item)
        return
    for each in list(node)[list(node).index(key) :]:
        node[new_key if each == key else each] = node.pop(each)


def _change_list(node: Any, spelt: Any, old: Any, new: Any) -> None:
    kept = matched_indexes(old, new)
    for index in reversed(range(len(old))):
        if index in kept:
            _change_item(node, index, spelt[index], old[index], new[kept[index]])
        else:
            del node[index]
    for rank in sorted(set(range(len(new))) - set(kept.values())):
        node.insert(rank, _styled(new[rank], node))


def _change_item(node: Any, place: str | int, spelt: Any, old: Any, new: Any) -> None:
    if old == new:
        return
    if isinstance(old, dict | list) and type(spelt) is type(old) is type(new) and old and new:
        _change(node[place], spelt, old, new)
    else:
        node[place] = _styled(new, node)


def _styled(value: Any, parent: Any) -> Any:
    """A new value, laid out like its neighbours in `parent`."""
    if type(parent) in (dict, list):
        return deepcopy(value)
    if isinstance(parent, Array | InlineTable):
        return _inline(value)
    if isinstance(parent, Container) and isinstance(value, dict | list):
        return tomlkit.parse(fresh_text({"value": value}))["value"]
    neighbours = parent if isinstance(parent, AoT) else parent.values()
    headed = any(isinstance(other, Table) and not other.is_super_table() for other in neighbours)
    if isinstance(value, dict) and (headed or isinstance(parent, AoT)):
        table = tomlkit.table()
        table.update({key: _on_lines(item) for key, item in value.items()})
        table.trivia.indent = "\n"
        return table
    return _on_lines(value)


def _on_lines(value: Any) -> Any:
    """A value as an inline TOML item, with an item on each line if it is a long list."""
    item = _inline(value)
    if isinstance(item, Array) and len(item.as_string()) > _LONGEST_LINE:
        item.multiline(True)
    return item


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item(value)
