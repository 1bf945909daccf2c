"""Small maps and pictures, made here."""

import base64
import io
import json

from PIL import Image

from vtt.files.maps.pictures import with_picture
from vtt.files.scenarios.opening import build_scenario

RED, BLUE = (220, 30, 30), (30, 30, 220)


def picture_file(size=(40, 20), kind="PNG", mode="RGB", **options):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    image.convert(mode).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def spots(points):
    return [{"x": x, "y": y} for x, y in points]


def map_file(folder, walls=(), doors=(), objects=(), origin=(0, 0), name="keep.dd2vtt", **keys):
    """It is 20 squares by 10."""
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": spots([origin])[0],
            "map_size": {"x": 20, "y": 10},
            "pixels_per_grid": 2,
        },
        "line_of_sight": list(map(spots, walls)),
        "objects_line_of_sight": list(map(spots, objects)),
        "portals": [{"position": {"x": 0, "y": 0}, "bounds": spots(door), "closed": True} for door in doors],
        "image": base64.b64encode(picture_file()).decode(),
        **keys,
    }
    (folder / name).write_text(json.dumps(document), "utf-8")
    return folder / name


def built(document, folder):
    return build_scenario(with_picture(document, folder), folder / "scenario.toml")
