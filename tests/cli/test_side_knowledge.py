"""Whatever a side asks, the answer is the same whatever is under the enemy's markers."""

import json

import pytest

from tests.builders import block, bystander, dummy, scenario, unit
from tests.files.samples import written

WOODS = [block("woods", 50, 30, 70, 55)]
# Blue's move leaves red to decide on opportunity fire.
PROVOKE = [{"do": "force", "cards": ["squad"]}, {"do": "move", "paths": {"squad.1": [[24, 40]]}}]

QUESTIONS = [
    {"do": "view"},
    {"do": "view", "depth": 1},
    {"do": "veiw"},
    {},
    {"do": "view", "side": "bleu"},
    {"do": "view", "side": 1},
    {"do": "measure", "from": "squad.1", "to": "far.1"},
    {"do": "measure", "from": "squad.1", "to": "snipers.1"},
    {"do": "measure", "from": "squad.1", "to": "sniper.1"},
    {"do": "measure", "from": "squad.1"},
    {"do": "watchers", "at": [40, 40]},
    {"do": "watchers", "at": "here"},
    {"do": "force", "dice": {"morale": [1]}},
    {"do": "force", "cards": ["snipers"]},
    {"do": "force", "cards": ["sniper"]},
    {"do": "redo"},
    {"do": "save", "path": ""},
]


@pytest.fixture
def answer(vtt, tmp_path):
    """The last answer to some requests, with `secret` under red's marker."""

    def play(secret, requests):
        path = written(scenario([unit("squad", (20, 40))], [secret, bystander()], WOODS), tmp_path)
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        return json.loads(vtt("engine", path, "--seed", 1, given=lines).stdout.splitlines()[-1])

    return play


SNIPERS, DECOY = unit("snipers", (60, 43), camouflaged=True), dummy("decoy", (60, 43))


@pytest.mark.parametrize("question", QUESTIONS, ids=json.dumps)
def test_an_answer_to_a_side_names_no_hidden_watcher(answer, question):
    requests = [*PROVOKE, {"side": "blue", **question}]
    assert answer(SNIPERS, requests) == answer(DECOY, requests)
    assert answer(SNIPERS, requests)["decision"] == {"side": "red", "kind": "reaction"}


@pytest.mark.parametrize("question", [QUESTIONS[6], QUESTIONS[10]], ids=json.dumps)
def test_the_opening_events_name_no_hidden_card(answer, question):
    snipers, decoy = (
        answer(secret, [{"do": "force", "cards": [secret["id"]]}, {"side": "blue", **question}])
        for secret in (SNIPERS, DECOY)
    )
    assert snipers == decoy
    assert {"kind": "card", "side": "red", "markers": ["marker-1"]} in snipers["events"]


def test_the_owner_and_the_referee_still_get_everything(answer):
    for side in ("red", None):
        found = answer(
            SNIPERS, [*PROVOKE, {"do": "measure", "side": side, "from": "squad.1", "to": "snipers.1"}]
        )
        assert (found["ok"], found["decision"]["units"]) == (True, ["snipers"])


def test_with_nothing_hidden_a_sides_question_gets_the_whole_decision(answer):
    found = answer(unit("guards", (40, 43)), [*PROVOKE, {"do": "watchers", "side": "blue", "at": [40, 40]}])
    assert found["decision"]["units"] == ["guards"]
