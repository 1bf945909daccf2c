"""What only a real process shows."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE

from tests.files.samples import AMBUSH

VTT = [sys.executable, "-m", "vtt"]
# Only so that a hang fails the test instead of stalling the run.
PATIENCE = 120


def run(command, *, given=b"", **variables):
    env = {**os.environ, **variables}
    return subprocess.run(command, input=given, capture_output=True, env=env, timeout=PATIENCE, check=False)


def test_each_answer_arrives_before_the_next_request_and_a_closed_pipe_is_reported(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen([*VTT, "engine", AMBUSH], stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as engine,
    ):
        for request, ok in ((b'{"do": "end"}\n', True), (b"what?\n", False)):
            engine.stdin.write(request)
            assert json.loads(reader.submit(engine.stdout.readline).result(PATIENCE))["ok"] is ok
        engine.stdout.close()
        engine.stdin.write(b'{"do": "view"}\n')
        assert engine.wait(PATIENCE) == 1
        (complaint,) = engine.stderr.read().decode().splitlines()
    assert complaint.startswith("standard output: ")


def test_a_whole_headless_game_never_imports_pygame():
    result = run(
        [*VTT, "engine", "first-patrol"], given=b'{"do": "default"}\n' * 14, PYTHONPROFILEIMPORTTIME="1"
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.decode().splitlines()}
    assert (result.returncode, json.loads(result.stdout.splitlines()[-1])["decision"]) == (0, None)
    assert "vtt.cli.protocol" in imported
    assert [name for name in imported if name.startswith("pygame")] == []


def test_the_script_and_the_module_draw_the_same_picture(scenario, tmp_path):
    script, path = shutil.which("vtt", path=sysconfig.get_path("scripts")), scenario({"table.width": 400})
    for seed, command in (("1", [script]), ("2", VTT)):
        call = [*command, "render", path, "--arcs", "east", "-o", tmp_path / f"{seed}.png"]
        result = run(call, PYTHONHASHSEED=seed)
        assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "2.png").read_bytes()


def test_a_console_that_lacks_a_letter_still_gets_its_answer(tmp_path):
    path = shutil.copy(AMBUSH, tmp_path / "Łąka.toml")
    result = run([*VTT, "check", path], PYTHONIOENCODING="cp1252")
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"ka.toml is valid" in result.stdout
