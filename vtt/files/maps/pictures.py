"""The picture under a table: a map, or a photo of a real one."""

import base64
import io
import itertools
import math
import struct
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from vtt.engine.terrain import Picture
from vtt.files.documents.forms import PictureForm
from vtt.files.maps.metadata import without_metadata
from vtt.files.text.parsing import read_bytes
from vtt.files.text.problems import UNREADABLE, BadInput, Problem, bad_input, file_error
from vtt.files.text.relative_paths import find_beside
from vtt.files.text.sniffing import file_ends
from vtt.files.user.writing import file_stem, write_atomically
from vtt.wording.language import N_, _

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif")
LARGEST_MEGABYTES = 64
MOST_MEGAPIXELS = 300
# What is kept, and so what every save of the game carries.
LONGEST_SIDE = 4096
KEPT_BYTES = 3 * 2**20

# The formats that are kept as they come. A phone's HEIC becomes a JPEG, which any program can show.
_KEPT = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp"}
_FORMATS = [*_KEPT, "HEIF"]
_SIGNATURE_BYTES = 16
# Pillow has no one error for a broken file.
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError, RuntimeError, struct.error)
_BEHIND_TRANSPARENCY = (58, 62, 66)
_ROWS_AT_ONCE = 256

# Pillow's own limit is below ours, which `_opened` applies.
Image.MAX_IMAGE_PIXELS = None


class TooManyPixelsError(BadInput):
    """A picture that is too large to read. `excess` says so, without saying what to do."""

    def __init__(self, most: int) -> None:
        self.excess = _("The picture has more than {count} million pixels.", count=round(most / 1e6))
        super().__init__([Problem("", self.excess + " " + _("Make a smaller copy of it."))])


class LoadedPicture(PictureForm):
    """A scenario's picture with its `content` in base64.

    `with_picture` puts one in a document, and no file can spell it.
    """

    content: str


class FittedPicture(NamedTuple):
    """A picture's file, upright and small enough to keep. Its size is in pixels."""

    content: bytes
    suffix: str
    width: int
    height: int


def is_picture(path: Path) -> bool:
    """Whether a file starts as a PNG, JPEG, WebP or HEIC picture does."""
    head, _tail = file_ends(path, _SIGNATURE_BYTES)
    return _format_of(head) is not None


def _format_of(content: bytes) -> str | None:
    """Pillow's name for a picture's format. Unlike `Image.open`, it knows one whose header is cut short."""
    _register_formats()
    for name in _FORMATS:
        _opener, accepts = Image.OPEN[name]
        if accepts and accepts(content[:_SIGNATURE_BYTES]):
            return name
    return None


@cache
def _register_formats() -> None:
    # Here, so that the main menu does not wait for them.
    from PIL import JpegImagePlugin, PngImagePlugin, WebPImagePlugin  # noqa: F401
    from pillow_heif import register_heif_opener

    register_heif_opener()


def read_picture(source: Path) -> FittedPicture:
    """The picture in a file, as it is kept. Raises `BadInput`."""
    try:
        return fitted(read_bytes(source, LARGEST_MEGABYTES))
    except BadInput as error:
        raise BadInput(error.problems, str(source)) from error


def store(picture: FittedPicture, name: str, folder: Path) -> str:
    """Writes a picture in `folder`, and returns its file's name.

    A number is added if a different file has that name. Raises `BadInput`.
    """
    stem, numbers = file_stem(name), itertools.count(2)
    path = folder / f"{stem}{picture.suffix}"
    try:
        while path.is_symlink() or path.exists():
            alike = not path.is_symlink() and path.is_file() and path.stat().st_size == len(picture.content)
            if alike and path.read_bytes() == picture.content:
                return path.name
            path = folder / f"{stem}-{next(numbers)}{picture.suffix}"
    except OSError as error:
        raise file_error(str(path), UNREADABLE, error) from error
    write_atomically(path, picture.content)
    return path.name


def with_picture(scenario: Mapping[str, Any], folder: Path) -> Mapping[str, Any]:
    """The scenario with its picture read from `folder`, for `build_table`. Raises `BadInput`."""
    if isinstance(scenario.get("picture"), LoadedPicture):
        return scenario
    try:
        form = PictureForm.model_validate(scenario.get("picture"))
    except ValueError:
        # The scenario's own form says what is wrong with it, if it has one.
        return scenario
    try:
        path = find_beside(form.file, folder / "*", N_("A picture must be in the scenario’s own folder."))
        if path is None:
            raise bad_input("", _("There is no file “{name}” beside the scenario.", name=form.file))
        try:
            status = path.stat()
        except OSError as error:
            raise file_error("", UNREADABLE, error) from error
        content = _content(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except BadInput as error:
        raise BadInput([Problem("picture.file", str(problem)) for problem in error.problems]) from error
    return {**scenario, "picture": LoadedPicture(**{**dict(form), "content": content})}


@lru_cache(maxsize=8)
def _content(path: Path, _version: tuple[int, int, int]) -> str:
    """A picture file in base64. It is cached, since an editor builds its table again at every change."""
    return base64.b64encode(fitted(read_bytes(path, LARGEST_MEGABYTES)).content).decode()


def fitted(content: bytes) -> FittedPicture:
    """The picture as it is kept: upright, small, and with no camera notes. Raises `BadInput`.

    Every picture that is written comes through here. One that is small and upright keeps its very pixels.
    """
    with _opened(content, MOST_MEGAPIXELS * 10**6) as image:
        small = max(image.size) <= LONGEST_SIDE and len(content) <= KEPT_BYTES
        share = min(LONGEST_SIDE / max(image.size), 1)
        # A JPEG can be read at a fraction of its size.
        image.draft(None, (max(int(image.width * share), 1), max(int(image.height * share), 1)))
        image.load()
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        if small and image.format in _KEPT and orientation == 1 and not getattr(image, "is_animated", False):
            return FittedPicture(without_metadata(content, image.format), _KEPT[image.format], *image.size)
        shrunk = _shrunk(image)
        shrunk.getexif()[ExifTags.Base.Orientation] = orientation
        return as_jpeg(ImageOps.exif_transpose(shrunk))


def base64_without_metadata(content: str) -> str:
    """A picture in base64 from a save or a safety copy, less any camera notes that it was stored with.

    A damaged one is given back as it is, and is refused when it is read.
    """
    try:
        file = base64.b64decode(content, validate=True)
    except ValueError:
        return content
    image_format = _format_of(file)
    if image_format not in _KEPT:
        return content
    return base64.b64encode(without_metadata(file, image_format)).decode()


def clean_saved_setup(setup: dict[str, Any]) -> None:
    """Takes the camera notes out of the table's picture and the tokens, in a setup as a save holds it."""
    if picture := setup["table"].get("picture"):
        picture["content"] = base64_without_metadata(picture["content"])
    for side in setup["sides"]:
        tokens = side.get("tokens", {})
        tokens.update({name: base64_without_metadata(content) for name, content in tokens.items()})


def _shrunk(image: Image.Image) -> Image.Image:
    """The picture in RGB, at most `LONGEST_SIDE` long. It goes by strips, as a copy could take a gigabyte."""
    times = max(max(image.size) // LONGEST_SIDE, 1)
    shrunk = Image.new("RGB", (math.ceil(image.width / times), math.ceil(image.height / times)))
    rows = _ROWS_AT_ONCE * times
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        shrunk.paste(_opaque(_in_colour(strip)).reduce(times), (0, top // times))
    shrunk.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return shrunk


def as_jpeg(upright: Image.Image) -> FittedPicture:
    """The image as a JPEG that is small enough to keep."""
    upright.info.clear()
    for quality in itertools.chain((90, 78), itertools.repeat(65)):
        upright.save(file := io.BytesIO(), "JPEG", quality=quality)
        if file.tell() <= KEPT_BYTES:
            break
        if quality == 65:
            upright = ImageOps.scale(upright, 0.75)
    return FittedPicture(file.getvalue(), ".jpg", *upright.size)


@lru_cache(maxsize=2)
def pixels_of(content: str) -> Image.Image:
    """The RGB image of a picture in base64. It is shared, and not to be changed. Raises `BadInput`."""
    try:
        file = base64.b64decode(content, validate=True)
    except ValueError as error:
        raise _damaged() from error
    with _opened(file, LONGEST_SIDE**2) as image:
        return _opaque(_in_colour(image))


def require_valid_picture(picture: Picture | None) -> None:
    """Raises `BadInput` if a table's picture from a save is damaged, or its place is out of range."""
    if picture:
        pixels_of(picture.content)
        try:
            PictureForm(
                file="?", at=picture.at, width=picture.width, height=picture.height, angle=picture.angle
            )
        except ValueError as error:
            raise _damaged() from error


def _damaged() -> BadInput:
    return bad_input("", _("The picture is damaged, or cut short."))


@contextmanager
def _opened(content: bytes, most_pixels: int) -> Iterator[Image.Image]:
    """Opens an image, and turns Pillow's errors in the `with` block into `BadInput`.

    Its size is judged from its header, before any pixel is read.
    """
    _register_formats()
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
            if image.width * image.height > most_pixels:
                raise TooManyPixelsError(most_pixels)
            yield image
    except MemoryError as error:
        raise TooManyPixelsError(most_pixels) from error
    except UnidentifiedImageError as error:
        if _format_of(content):
            raise _damaged() from error
        raise bad_input("", _("This is not a PNG, JPEG, WebP or HEIC picture.")) from error
    except _BROKEN as error:
        raise _damaged() from error


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting would clip sixteen bits of grey to white.
        image = image.point(lambda grey: grey / 257)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    ground = Image.new("RGB", image.size, _BEHIND_TRANSPARENCY)
    ground.paste(image, mask=image)
    return ground
