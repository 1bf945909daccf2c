"""Taking the notes out of a picture's file, which may say where it was taken. No pixel changes.

Only the parts that hold the image are kept, so a kind of note that is unknown here goes too.
"""

import re
import struct

_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_PARTS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_WEBP_PARTS = (b"VP8X", b"ALPH", b"VP8 ", b"VP8L", b"ANIM", b"ANMF")
# The flags of a WebP's header that promise transparency and animation. The others promise notes.
_WEBP_FLAGS = 0b0001_0010

# The start of a JPEG's segment. In the coded pixels, 0xFF is followed by 0 or by a restart marker.
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_SCAN, _END, _COMMENT, _APPLICATIONS = 0xDA, 0xD9, 0xFE, range(0xE0, 0xF0)
# These two headers say how the colours are coded. A longer one holds a thumbnail.
_COLOUR_HEADERS = (b"\xff\xe0\x00\x10JFIF", b"\xff\xee\x00\x0eAdobe")


def without_metadata(content: bytes, image_format: str) -> bytes:
    """A PNG, JPEG or WebP file with only its image left. `image_format` is Pillow's name for its format."""
    strip = {"PNG": _bare_png, "JPEG": _bare_jpeg, "WEBP": _bare_webp}[image_format]
    return strip(content)


def _bare_png(content: bytes) -> bytes:
    parts, start, kind = [_PNG], len(_PNG), b""
    while kind != b"IEND" and start + 8 <= len(content):
        length, kind = struct.unpack_from(">I4s", content, start)
        end = start + 12 + length
        if kind in _PNG_PARTS:
            parts.append(content[start:end])
        start = end
    return b"".join(parts)


def _bare_jpeg(content: bytes) -> bytes:
    parts, start, in_scan = [content[:2]], 2, False
    while marker := _JPEG_MARKER.search(content, start):
        if in_scan:
            parts.append(content[start : marker.start()])
        kind = marker[0][1]
        if kind == _END:
            return b"".join([*parts, marker[0]])
        start = marker.end() + int.from_bytes(content[marker.end() : marker.end() + 2])
        segment = content[marker.start() : start]
        is_note = kind == _COMMENT or kind in _APPLICATIONS
        if not is_note or segment.startswith(_COLOUR_HEADERS):
            parts.append(segment)
        in_scan = kind == _SCAN
    return b"".join([*parts, content[start:]] if in_scan else parts)


def _bare_webp(content: bytes) -> bytes:
    parts, start = [b"WEBP"], 12
    last = min(8 + int.from_bytes(content[4:8], "little"), len(content))
    while start + 8 < last:
        kind, length = struct.unpack_from("<4sI", content, start)
        part = bytearray(content[start : start + 8 + length + length % 2])
        if kind == b"VP8X" and length:
            part[8] &= _WEBP_FLAGS
        if kind in _WEBP_PARTS:
            parts.append(bytes(part))
        start += len(part)
    body = b"".join(parts)
    return b"RIFF" + struct.pack("<I", len(body)) + body
