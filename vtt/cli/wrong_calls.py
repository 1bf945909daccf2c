"""A wrong call, in the user's language. click words its own in English alone."""

import click

from vtt.files.problems import unknown
from vtt.wording.language import N_, _
from vtt.wording.numbers import suggestion


def wrong_call_text(error: click.UsageError) -> str:
    context, lines = error.ctx, [_("Error: {cause}", cause=_cause(error))]
    if context:
        usage = " ".join([_("Usage:"), context.command_path, *context.command.collect_usage_pieces(context)])
        lines = [usage, _("For help, run: {command} --help", command=context.command_path), "", *lines]
    return "\n".join(lines)


def _cause(error: click.UsageError) -> str:
    command = error.ctx.command if error.ctx else None
    match error:
        case click.MissingParameter():
            return _("{name} is required.", name=_name(error))
        case click.BadParameter():
            return _("{place}: {cause}", place=_name(error), cause=_wanted(error))
        case click.NoSuchOption():
            options = [
                name for param in (command.params if command else []) for name in param.opts if name[0] == "-"
            ]
            return unknown(N_("There is no option “{name}”."), error.option_name, [*options, "--help"])
        case click.BadOptionUsage():
            flags = [
                n for p in (command.params if command else []) if getattr(p, "is_flag", False) for n in p.opts
            ]
            if error.option_name in flags:
                return _("{name} takes no value.", name=error.option_name)
            return _("{name} needs a value.", name=error.option_name)
    return error.message


def _name(error: click.BadParameter) -> str:
    if isinstance(error.param_hint, str) or error.param is None:
        return str(error.param_hint or "")
    return error.param.opts[-1] if isinstance(error.param, click.Option) else error.param.human_readable_name


def _wanted(error: click.BadParameter) -> str:
    """The message is ours already, unless one of click's own types raised it."""
    match error.param.type if error.param and not error.param_hint else None:
        case click.Choice() as kind:
            return suggestion("", list(map(str, kind.choices)))
        case click.IntRange() as kind:
            return _("A whole number from {least} to {most} is needed.", least=kind.min, most=kind.max)
        case click.INT:
            return _("A whole number is needed.")
    return error.message
