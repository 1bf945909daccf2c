"""Where the files that ship with the product are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries them inside the package; a checkout keeps them beside it.
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"
