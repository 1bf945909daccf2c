"""What import-linter cannot check of the layout."""

import ast
import graphlib
import re
from collections import Counter

import grimp

from tests.wording.source import SOURCE, nodes
from vtt.catalogue import GAMES


def test_no_module_imports_itself_by_way_of_others():
    """Imports that are made late, or only for typing, count too. The catalogue's do not."""
    graph = grimp.build_graph("vtt", cache_dir=None)
    modules = graph.modules - {"vtt.catalogue", "vtt.game_parts"}
    graphlib.TopologicalSorter(
        {name: graph.find_modules_directly_imported_by(name) for name in modules}
    ).prepare()


def test_shared_code_holds_no_game_s_id():
    shared = [
        (path, node) for path, node in nodes(ast.Constant) if "games" not in path.relative_to(SOURCE).parts
    ]
    assert len(shared) > 1000
    assert [(path.name, node.lineno) for path, node in shared if node.value in list(GAMES)] == []


def test_a_folder_holds_about_twenty_files_at_most():
    counts = Counter(path.parent for path in SOURCE.rglob("[!_]*.py"))
    assert {folder: count for folder, count in counts.items() if count > 21} == {}


def test_no_file_calls_a_game_by_a_second_name():
    assert [path.name for path in SOURCE.rglob("*.py") if re.search("skirmish|battle", path.stem)] == []
