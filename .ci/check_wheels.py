"""Checks that the README's commands need no compiler: `check_wheels.py PROJECT_FOLDER`.

pip runs on the player's own Python. uv takes any that the project allows, or else downloads the newest.
So every released Python that the project allows is checked, on every system.
"""

import json
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
)


def uv(*arguments: str, stdin: str = "") -> str:
    return subprocess.run(["uv", *arguments], input=stdin, capture_output=True, text=True, check=True).stdout


def released_pythons(request: str) -> list[str]:
    """The versions of CPython that meet the request, oldest first, such as "3.14"."""
    builds = json.loads(uv("python", "list", request, "--only-downloads", "--output-format=json"))
    minors = {
        build["version_parts"]["minor"]
        for build in builds
        if build["implementation"] == "cpython" and build["version"].replace(".", "").isdigit()
    }
    return [f"3.{minor}" for minor in sorted(minors)]


def resolve(requirements: str, python: str, platform: str, *options: str) -> str:
    target = (f"--python={sys.executable}", f"--python-version={python}", f"--python-platform={platform}")
    return uv("pip", "compile", "-", "--no-header", "--no-annotate", *target, *options, stdin=requirements)


def missing_wheels(requirements: str, python: str) -> list[str]:
    """uv's complaint for each platform on which something would be built from source."""

    def complaint(platform: str) -> str:
        try:
            # In two steps: an installer takes the newest release, even if only an older one has a wheel.
            pins = resolve(requirements, python, platform)
            resolve(pins, python, platform, "--only-binary=:all:", "--no-deps")
        except subprocess.CalledProcessError as error:
            return f"Python {python} on {platform}:\n{error.stderr}"
        return ""

    with ThreadPoolExecutor() as pool:
        return [words for words in pool.map(complaint, PLATFORMS) if words]


def check(folder: Path) -> list[str]:
    pyproject = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))
    project = pyproject["project"]
    for_pip = "\n".join([*project["dependencies"], *pyproject["build-system"]["requires"]])
    # What `uv run` locks and installs, the dev group included.
    for_uv = uv("export", f"--project={folder}", "--no-emit-project", "--no-hashes")
    allowed = released_pythons(project["requires-python"])
    if not allowed:
        return [f"uv knows no Python {project['requires-python']}."]
    complaints = []
    for python in allowed:
        complaints += [f"pip install, {words}" for words in missing_wheels(for_pip, python)]
        complaints += [f"uv run, {words}" for words in missing_wheels(for_uv, python)]
    newest = released_pythons("cpython")[-1]
    if newest not in allowed and not missing_wheels(for_pip, newest):
        print(f"Every dependency now has wheels for Python {newest}. Raise requires-python.")
    print(f"Checked Python {', '.join(allowed)} on {len(PLATFORMS)} platforms.")
    return complaints


if __name__ == "__main__":
    sys.exit("\n".join(check(Path(sys.argv[1]))) or 0)
