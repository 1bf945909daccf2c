"""A wrong call, in the user's language.

click ships no translations, and its gettext follows the environment, not `--lang` or the saved language.
"""

import click

from vtt.cli.usage import placeholders, usage_text
from vtt.files.text.problems import unknown
from vtt.wording.language import N_, _
from vtt.wording.numbers import suggestion


def wrong_call_text(error: click.UsageError) -> str:
    """What to print for a wrong call: the usage, how to get help, and the cause."""
    lines = [_("Error: {cause}", cause=_cause(error))]
    if context := error.ctx:
        lines = [
            usage_text(context),
            _("For help, run: {command} --help", command=context.command_path),
            "",
            *lines,
        ]
    return "\n".join(lines)


def _cause(error: click.UsageError) -> str:
    params = error.ctx.command.params if error.ctx else []
    options = {name: each for each in params if isinstance(each, click.Option) for name in each.opts}
    match error:
        case click.MissingParameter():
            return _("{name} is required.", name=_name(error))
        case click.BadParameter():
            return _("{place}: {cause}", place=_name(error), cause=_what_is_needed(error))
        case click.NoSuchOption():
            return unknown(N_("There is no option “{name}”."), error.option_name, [*options, "--help"])
        case click.BadOptionUsage() if (
            error.option_name in options and not options[error.option_name].is_flag
        ):
            return _("{name} needs a value.", name=error.option_name)
        case click.BadOptionUsage():
            return _("{name} takes no value.", name=error.option_name)
    return error.message


def _name(error: click.BadParameter) -> str:
    """The option or argument at fault, as the help writes it."""
    if isinstance(error.param_hint, str) or error.param is None:
        return str(error.param_hint or "")
    if isinstance(error.param, click.Option):
        return error.param.opts[-1]
    return placeholders(error.param.human_readable_name)


def _what_is_needed(error: click.BadParameter) -> str:
    """What the option takes, in words.

    The message is ours already, unless one of click's own types raised it.
    """
    if not error.param or error.param_hint:
        return error.message
    match error.param.type:
        case click.Choice() as kind:
            return suggestion("", list(map(str, kind.choices)))
        case click.IntRange() as kind:
            return _("A whole number from {least} to {most} is needed.", least=kind.min, most=kind.max)
        case click.INT:
            return _("A whole number is needed.")
    return error.message
