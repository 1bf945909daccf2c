"""One well-formed request of each kind, for the ambush scenario."""

REQUESTS = [
    {"do": "view", "side": "west"},
    {"do": "measure", "from": "patrol.1", "to": "carrier.1"},
    {"do": "watchers", "side": "east", "at": [30, 24]},
    {"do": "route", "unit": "patrol:a", "to": [20, 20], "via": [[14, 18]]},
    {"do": "force", "dice": {"morale": [1, 9]}, "cards": ["patrol", "chief"]},
    {"do": "move", "side": "west", "unit": "patrol:b", "paths": {"patrol.3": [[14, 40], [18, 41, 90]]}},
    {"do": "cross", "unit": "patrol:a", "terrain": "fence", "at": {"patrol.1": [13.5, 22]}},
    {"do": "shoot", "unit": "patrol:a", "target": "marker-1"},
    {"do": "assault", "unit": "patrol:b", "target": "carrier", "paths": {"patrol.3": [[20, 40]]}},
    {"do": "spot", "unit": "patrol:b", "target": "marker-2", "pa": 2},
    {"do": "command", "target": "patrol", "pa": 1},
    {"do": "camouflage", "unit": "patrol:a"},
    {"do": "rally", "unit": "patrol:a"},
    {"do": "deploy", "unit": "chief", "at": {"chief.1": [4, 30, 0]}},
    {"do": "react", "units": ["carrier"]},
    {"do": "remove", "figures": ["patrol.1"]},
    {"do": "default"},
    {"do": "end"},
    {"do": "undo"},
    {"do": "redo"},
]
