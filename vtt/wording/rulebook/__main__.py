"""Writes the manual's rules pages into the folder that is given."""

import sys
from pathlib import Path

from vtt.catalogue import GAMES
from vtt.wording.rulebook.pages import page, page_name

if __name__ == "__main__":
    for ruleset in GAMES:
        (Path(*sys.argv[1:2]) / page_name(ruleset)).write_text(page(ruleset), "utf-8")
