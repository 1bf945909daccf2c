"""The commands that open one game or file: `play`, `scenarios`, `check`, `engine` and `render`."""

import json
import secrets
from pathlib import Path
from typing import Any

import click

from vtt.catalogue import GAMES, ruleset_of
from vtt.cli.options import Command, json_option, output_option, require_pygame_ce, seed_option, write_result
from vtt.cli.protocol import LONGEST_REQUEST, Protocol
from vtt.cli.streams import input_lines, print_line
from vtt.engine.events import Refusal
from vtt.engine.game import Game, require_side
from vtt.files.documents.reading import read_document
from vtt.files.game_files import game_of_abilities, game_of_roster, refuse_catalogue
from vtt.files.maps.universal_vtt import is_map
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import is_save
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import check_file, find_scenario, open_scenario, shipped_scenarios
from vtt.files.scenarios.variants import Variant
from vtt.files.scenarios.warnings import scenario_warnings, variant_warnings
from vtt.files.scenarios.writing import files_of
from vtt.files.text.problems import BadInput, Problem, bad_input
from vtt.files.user.outputs import require_other_than
from vtt.session.hot_seat import seat_for
from vtt.session.house_rules.sets import HouseRules
from vtt.session.session import Session
from vtt.wording.language import N_, _, localised
from vtt.wording.names import Ids
from vtt.wording.refusals import refusal_text
from vtt.wording.rulebook.changes import change_text


@click.command(
    cls=Command, help=N_("Open the window straight on GAME: a save, a scenario file, or a shipped scenario.")
)
@click.argument("game")
@seed_option
def play(game: str, seed: int | None) -> None:
    path = _find_game(game)
    opened = _open_save(path) if is_save(path) else open_scenario(path, illegal_lists=True)
    require_pygame_ce()
    from vtt.ui.shell.launch import open_window

    open_window(opened, seed)


@click.command(cls=Command, help=N_("List the shipped scenarios."))
@json_option
def scenarios(as_json: bool) -> None:
    opened = {name: open_scenario(path) for name, path in shipped_scenarios().items()}
    listed = [
        {"name": name, "title": localised(position.setup.title), "ruleset": ruleset_of(position).id}
        for name, position in opened.items()
    ]
    rows = (f"{entry['name']:<20} {entry['ruleset']:<15} {entry['title']}" for entry in listed)
    print_line(json.dumps(listed) if as_json else "\n".join(rows))


@click.command(
    cls=Command, help=N_("Say whether FILE is a valid scenario, army, variant or save, and if not, why.")
)
@click.argument("file")
def check(file: str) -> None:
    path = _find_game(file, or_army=True)
    if not is_save(path) and (game := game_of_abilities(path)):
        count = GAMES[game].files().count_abilities(path)
        print_line(_("{file} is a valid table of abilities. Entries: {count}.", file=file, count=count))
        return
    position = (
        _open_save(path, every_moment=True).seat.session.game.position if is_save(path) else check_file(path)
    )
    if isinstance(position, Variant):
        house = position.house
        changes = house.changes_from(HouseRules.standard(house.ruleset))
        print_line(_("{file} is a valid variant of “{ruleset}”.", file=file, ruleset=house.ruleset))
        for change in changes:
            print_line(f"  {change_text(house.ruleset, change)}")
        for caution in variant_warnings(house, Draft.blank(house.ruleset).position):
            click.echo(_("Warning: {words}", words=caution), err=True)
        return
    counts = {"units": len(position.units), "figures": len(position.figures)}
    print_line(_("{file} is valid. Units: {units}. Figures: {figures}.", file=file, **counts))
    if not is_save(path):
        for caution in scenario_warnings(read_document(path), position):
            click.echo(_("Warning: {words}", words=caution), err=True)


@click.command(cls=Command, help=N_("Play GAME over standard input and output, one JSON object a line."))
@click.argument("game")
@seed_option
@click.option("--ask-all", is_flag=True, help=N_("Ask minor decisions too, such as casualties."))
def engine(game: str, seed: int | None, ask_all: bool) -> None:
    path = _find_game(game)
    if is_save(path):
        saved_game = _open_save(path)
    else:
        position = open_scenario(path)
        new = Game.new(ruleset_of(position), position, secrets.randbits(32) if seed is None else seed)
        session = Session(new, list(position.setup.side) if ask_all else ())
        saved_game = SavedGame(seat_for(session, {}, open_table=False, solo=True))
    protocol = Protocol(saved_game, ask_all=ask_all)
    for line in input_lines(LONGEST_REQUEST):
        print_line(json.dumps(protocol.answer(line)))


@click.command(cls=Command, help=N_("Draw the table of GAME as a picture."))
@click.argument("game")
@output_option("OUT.png", N_("The PNG file to write."))
@click.option("--side", metavar="SIDE", help=N_("Draw only what this side may see."))
@click.option("--arcs", metavar="SIDE", help=N_("Draw this side’s fields of fire."))
def render(game: str, output: Path, side: str | None, arcs: str | None) -> None:
    source = _find_game(game)
    position = _open_save(source).seat.session.game.position if is_save(source) else open_scenario(source)
    for option, name in (("--side", side), ("--arcs", arcs)):
        try:
            require_side(position, position.setup.sides[0].id if name is None else name)
        except Refusal as refusal:
            raise BadInput([Problem(option, refusal_text(refusal, Ids(position)))], game) from refusal
    require_other_than(output, [source] if is_save(source) else files_of(source))
    require_pygame_ce()
    from vtt.drawing.table.picture import table_png

    picture = table_png(position if side is None else position.known([side]), arcs)
    write_result(output, picture, "render", make_folder=False)


def _find_game(name: str, *, or_army: bool = False) -> Path:
    """The file that a name or a path stands for. Raises `BadInput` for one that must be imported first."""
    path = find_scenario(name, or_army=or_army)
    refuse_catalogue(path)
    if is_map(path):
        raise bad_input(name, _("This is a map. Make a scenario of it with “vtt import”."))
    if game_of_roster(path):
        raise bad_input(name, _("This is a roster. Make an army of it with “vtt import”."))
    return path


def _open_save(path: Path, *, every_moment: bool = False) -> SavedGame[Any]:
    """Opens a save, and warns on standard error of any damage to it."""
    saved_game = SavedGame.open(path, every_moment=every_moment)
    if saved_game.damage:
        click.echo(str(Problem(str(path), str(saved_game.damage))), err=True)
    return saved_game
