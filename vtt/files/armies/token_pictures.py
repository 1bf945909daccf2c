"""The small pictures that stand for figures on their bases."""

import base64
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from vtt.engine.setup import Setup
from vtt.files.armies.forms import AnyProfileForm
from vtt.files.maps.pictures import FittedPicture, as_jpeg, pixels_of, read_picture, store
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import BadInput, bad_input
from vtt.files.text.relative_paths import find_beside
from vtt.wording.language import N_, _

LONGEST_SIDE = 160


def read_token(path: Path) -> FittedPicture:
    """A picture file as a token: shrunk, unless it is small already. Raises `BadInput`."""
    picture = read_picture(path)
    if max(picture.width, picture.height) <= LONGEST_SIDE and len(picture.content) < 2**16:
        return picture
    pixels = pixels_of(base64.b64encode(picture.content).decode())
    return as_jpeg(ImageOps.contain(pixels, (LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS))


def token_path(name: str, owner: Path) -> Path | None:
    """The picture of that name beside `owner`, the file that names it; or None. Raises `BadInput`."""
    return find_beside(name, owner, N_("A token picture must be in the folder of the file that names it."))


def with_tokens_in(folder: Path, army: Mapping[str, Any], source: Path | None) -> dict[str, Any]:
    """The army, once its pictures are copied from beside `source` to the `folder`. Raises `BadInput`."""
    profiles = dict(army.get("profiles", {}))
    for name, profile in profiles.items():
        if source and profile.get("token") and (picture := token_path(profile["token"], source)):
            profiles[name] = {**profile, "token": store(read_token(picture), picture.stem, folder)}
    return {**army, "profiles": profiles}


def tokens_of(
    profiles: Mapping[str, AnyProfileForm], owner: Path | None, findings: ProblemCollector
) -> dict[str, str]:
    """The token pictures in base64, by profile.

    An army that was sent without its pictures still plays, with glyphs.
    """
    tokens = {}
    for name, profile in profiles.items():
        try:
            if owner and profile.token and (path := token_path(profile.token, owner)):
                tokens[name] = _content(path, path.stat().st_mtime_ns)
        except BadInput as error:
            findings.add(["profiles", name, "token"], str(error.problems[0]))
    return tokens


@lru_cache(maxsize=256)
def _content(path: Path, _version: int) -> str:
    return base64.b64encode(read_token(path).content).decode()


def require_valid_tokens(setup: Setup) -> None:
    """Raises `BadInput` if a token picture from a save is damaged or too large."""
    for content in {content for side in setup.sides for content in side.tokens.values()}:
        if max(pixels_of(content).size) > LONGEST_SIDE:
            raise bad_input("", _("The picture is damaged, or cut short."))
