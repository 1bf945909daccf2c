"""The line on which each key of a TOML or JSON text stands. Neither parser tells."""

import re
from collections.abc import Iterator

from vtt.files.text.spellings import folded, trimmed

_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\]++|\\.)*+"|'[^']*+'|'''
    r"""#[^\n]*+|[][{}=:,\n]|[^][{}=:,\s"'#]++""",
    re.DOTALL,
)


def comments_in(text: str) -> list[str]:
    """The comments of a well-formed TOML text, each with its #."""
    return [token.rstrip() for token in _TOKEN.findall(text) if token.startswith("#")]


class Lines:
    """An index from each key path of a text to its line.

    The text must have been parsed, and so be well formed.
    """

    def __init__(self, text: str) -> None:
        self._lines: dict[str, int] = {}
        self._line = 1
        self._tokens = self._scanned(text)
        table, counts = "", dict[str, int]()
        for token in self._tokens:
            if token == "{":
                self._value("", token)
            elif token != "[":
                self._pair(table, token)
            else:
                first = next(self._tokens, "]")
                listed, table = first == "[", ""
                keys = self._keys(next(self._tokens, "]") if listed else first)
                for rank, key in enumerate(keys, 1):
                    table = self._noted(f"{table}.{key}")
                    if listed and rank == len(keys):
                        counts[table] = counts.get(table, 0) + 1
                        next(self._tokens, "")
                    if table in counts:
                        table = self._noted(f"{table}[{counts[table]}]")

    def of(self, place: str) -> int:
        """The line of a key path, or of the nearest table around it; or else 0."""
        path = "." + folded(place.partition(": ")[0].partition("\xa0:")[0])
        while path and path not in self._lines:
            path = path[: max(path.rfind("."), path.rfind("["))]
        return self._lines.get(path, 0)

    def _scanned(self, text: str) -> Iterator[str]:
        for match in _TOKEN.finditer(text):
            if match[0][0] not in "#\n,":
                yield match[0]
            self._line += match[0].count("\n")

    def _noted(self, path: str) -> str:
        self._lines.setdefault(path, self._line)
        return path

    def _keys(self, token: str) -> list[str]:
        keys: list[str] = []
        while token not in ("=", ":", "]"):
            keys += [token[1:-1]] if token[0] in "\"'" else filter(None, token.split("."))
            token = next(self._tokens, "]")
        return [folded(trimmed(key)[:80]) for key in keys]

    def _pair(self, path: str, token: str) -> None:
        for key in self._keys(token):
            path = self._noted(f"{path}.{key}")
        self._value(path, next(self._tokens, ""))

    def _value(self, path: str, token: str) -> None:
        if token == "{":
            while (token := next(self._tokens, "}")) != "}":
                self._pair(path, token)
        elif token == "[":
            for rank, item in enumerate(iter(lambda: next(self._tokens, "]"), "]"), 1):
                self._value(self._noted(f"{path}[{rank}]"), item)
