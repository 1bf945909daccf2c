"""The `vtt` command. Bad input exits with 1, and a wrong call with 2."""

import json
import os
import secrets
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

import click

from vtt.cli.protocol import Protocol
from vtt.engine.events import Refusal
from vtt.engine.game import Game, require_side
from vtt.files.preferences import read_preferences
from vtt.files.problems import BadInput, Problem, bad_input
from vtt.files.scenarios import find_scenario, open_scenario, shipped_scenarios
from vtt.rulesets.action_points import ACTION_POINTS
from vtt.session.session import Session
from vtt.wording.language import LANGUAGES, _, spoken, system_language, use_language
from vtt.wording.names import Ids
from vtt.wording.refusals import refusal_text


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--lang", type=click.Choice(list(LANGUAGES)), help="The language of screens and messages.")
@click.version_option(package_name="sandtable")
@click.pass_context
def main(context: click.Context, lang: str | None) -> None:
    """Sandtable, a virtual tabletop for miniature wargames. With no command, opens the window."""
    use_language(lang or read_preferences().language or system_language())
    if context.invoked_subcommand is None:
        _require_pygame_ce()
        from vtt.ui.launch import open_window

        open_window()


@main.command()
@click.argument("game")
@click.option("--seed", type=int, help="Fixes the dice and the cards.")
def play(game: str, seed: int | None) -> None:
    """Open the window straight on GAME: a scenario file, or the name of a shipped one."""
    position = open_scenario(find_scenario(game))
    _require_pygame_ce()
    from vtt.ui.launch import open_window

    open_window(position, seed)


@main.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def scenarios(as_json: bool) -> None:
    """List the shipped scenarios."""
    listed = [
        {"name": name, "title": spoken(open_scenario(path).setup.title), "ruleset": ACTION_POINTS.id}
        for name, path in shipped_scenarios().items()
    ]
    rows = (f"{entry['name']:<20} {entry['ruleset']:<15} {entry['title']}" for entry in listed)
    click.echo(json.dumps(listed) if as_json else "\n".join(rows))


@main.command()
@click.argument("file")
def check(file: str) -> None:
    """Say whether FILE is a valid scenario, and if not, why."""
    position = open_scenario(find_scenario(file))
    counts = {"units": len(position.units), "figures": len(position.figures)}
    click.echo(
        _("{file} is valid. Units: {units}. Figures: {figures}.", file=click.format_filename(file), **counts)
    )


@main.command()
@click.argument("game")
@click.option("--seed", type=int, help="Fixes the dice and the cards.")
@click.option("--ask-all", is_flag=True, help="Ask minor decisions too, such as casualties.")
def engine(game: str, seed: int | None, ask_all: bool) -> None:
    """Play GAME over standard input and output, one JSON object a line."""
    position = open_scenario(find_scenario(game))
    new = Game.new(ACTION_POINTS, position, secrets.randbits(32) if seed is None else seed)
    protocol = Protocol(Session(new, asks_minor=list(position.setup.side) if ask_all else ()))
    for line in sys.stdin.buffer:
        click.echo(json.dumps(protocol.answer(line)))


@main.command()
@click.argument("game")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The PNG file to write.")
@click.option("--side", help="Draw only what this side may see.")
@click.option("--arcs", metavar="SIDE", help="Draw this side's fields of fire.")
def render(game: str, output: Path, side: str | None, arcs: str | None) -> None:
    """Draw the table of GAME as a picture."""
    position = open_scenario(find_scenario(game))
    for option, name in (("--side", side), ("--arcs", arcs)):
        try:
            require_side(position, position.setup.sides[0].id if name is None else name)
        except Refusal as refusal:
            raise bad_input(option, refusal_text(refusal, Ids(position))) from refusal
    _require_pygame_ce()
    from vtt.drawing.picture import table_png

    try:
        output.write_bytes(table_png(position if side is None else position.known([side]), arcs))
    except OSError as error:
        cause = _("The file cannot be written: {reason}.", reason=error.strerror)
        raise BadInput([Problem("", cause)], str(output)) from error


def _require_pygame_ce() -> None:
    """The two distributions install the same files, so that each breaks the other."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    try:
        metadata.version("pygame")
    except metadata.PackageNotFoundError:
        return
    cure = "pip uninstall -y pygame pygame-ce && pip install pygame-ce"
    raise bad_input(
        "", _("pygame is installed beside pygame-ce, and they break each other. Run: {cure}", cure=cure)
    )
