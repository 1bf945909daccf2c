"""Small invented rosters, in the shape of New Recruit's JSON, and the same as BattleScribe's XML."""

import io
import itertools
import json
import zipfile
from xml.etree import ElementTree

from vtt.games.alternating.files.rosters.armies import import_roster

UNIT = {"M": '7"', "WS": "4+", "BS": "3+", "S": "3", "T": "5", "W": "1", "A": "2", "Ld": "5", "Save": "5+"}
WEAPON = {"Range": '21"', "Type": "Assault 2", "S": "5", "AP": "-1", "D": "1", "Abilities": "-"}
NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
ITEMS = {"categories": "category"}


def profile(name, kind, cells):
    characteristics = [{"name": key, "$text": value} for key, value in cells.items()]
    return {"name": name, "typeName": kind, "characteristics": characteristics}


def line(name, **changes):
    return profile(name, "Unit", {**UNIT, **changes})


def weapon(name, **changes):
    return profile(name, "Weapon", {**WEAPON, **changes})


def ability(text, name="Knack"):
    return profile(name, "Abilities", {"Description": text})


def pick(name, *parts, number=1, kind="upgrade", points=0, keywords=(), **more):
    """A selection. `parts` are its profiles and its children."""
    lists = {
        "profiles": [part for part in parts if "characteristics" in part],
        "selections": [part for part in parts if "characteristics" not in part],
        "categories": [{"name": keyword} for keyword in keywords],
        "costs": [{"name": " PL", "value": 3}, {"name": "pts", "value": points}] if points else [],
    }
    return {"name": name, "number": number, "type": kind, **{k: v for k, v in lists.items() if v}, **more}


def model(name, *parts, **keys):
    return pick(name, *parts, kind="model", **keys)


def gun(name, number=1, **changes):
    return pick(name, weapon(name, **changes), number=number)


def roster(*selections, **keys):
    force = {"name": "Sortie +2CP", "catalogueName": "Marsh Folk", "selections": list(selections)}
    return {"name": "Fen Host", "gameSystemName": "Warhammer 40,000 8th Edition", "forces": [force], **keys}


def fen_host():
    waders = pick(
        "Waders",
        line("Wader"),
        model("Wader w/ reed gun", gun("Reed gun", 4), number=4, points=32),
        model("Wader Elder", line("Wader Elder", Ld="8"), gun("Épée", Type="Melee", S="+1"), points=12.5),
        kind="unit",
        keywords=["Infantry"],
    )
    rows = [("5-9", '11"'), ("1-4", '5"')]
    barge = model(
        "Barge",
        line("Barge", M="*", WS="6+", T="7", W="9"),
        *(profile(f"Barge {w}", "Leaks", {"Remaining W": w, "M": m}) for w, m in rows),
        profile("Hold", "Transport", {"Capacity": "It has room for 7 waders."}),
        pick("2x Harpoons", weapon("Harpoon", Type="Heavy D3", D="D6")),
        points=90,
        keywords=["Vehicle"],
    )
    return roster(waders, barge, costs=[{"name": "pts", "value": 134.5}])


def as_json(plain):
    return json.dumps({"roster": plain}, ensure_ascii=False)


def as_xml(plain):
    def element(tag, fields):
        made = ElementTree.Element(tag)
        for key, value in fields.items():
            if isinstance(value, list):
                items = (element(ITEMS.get(key, key[:-1]), item) for item in value)
                ElementTree.SubElement(made, key).extend(items)
            elif key == "$text":
                made.text = value
            elif key in ("description", "customNotes"):
                ElementTree.SubElement(made, key).text = value
            else:
                made.set(key, str(value))
        return made

    text = ElementTree.tostring(element("roster", {**plain, "xmlns": NAMESPACE}), "unicode")
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{text}'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def saved(folder, content, name="list.ros"):
    content = as_xml(content) if isinstance(content, dict) else content
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def imported(folder, *selections, **keys):
    return import_roster(saved(folder, roster(*selections, **keys)))


def fielded(army):
    """The army's units, each in a file down the table from (10, 10), and the keys that a rule test needs."""
    document, count = army.document(), itertools.count()
    units = [
        {
            **unit,
            "figures": [
                {"profile": each["profile"], "at": [10, 10 + 1.5 * next(count)]}
                for each in unit["figures"]
                for _ in range(each["count"])
            ],
        }
        for unit in document["units"]
    ]
    rules = {
        name: {**rule, "everyone": False, "given_to": {"sides": ["blue"]}} if rule.get("everyone") else rule
        for name, rule in document.get("special_rules", {}).items()
    }
    return units, {key: document.get(key, {}) for key in ("weapons", "profiles", "powers")} | {
        "special_rules": rules
    }
