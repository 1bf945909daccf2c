import json

import pytest
from click.testing import CliRunner

from tests.files.samples import ambush, written
from vtt.cli import main


@pytest.fixture
def vtt():
    """Runs a command in this process. A traceback fails the test."""

    def run(*arguments, given=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input=given, catch_exceptions=False)

    return run


@pytest.fixture
def scenario(tmp_path):
    return lambda changes=None: written(ambush(changes), tmp_path)


@pytest.fixture
def engine(vtt, scenario):
    """The answers to some requests, each a table or a raw line."""

    def play(*requests, changes=None, options=("--seed", 1)):
        lines = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in requests]
        result = vtt("engine", scenario(changes), *options, given=b"\n".join(lines) + b"\n")
        answers = [json.loads(line, parse_constant=pytest.fail) for line in result.stdout.splitlines()]
        assert (result.exit_code, result.stderr, len(answers)) == (0, "", len(requests))
        return answers

    return play
