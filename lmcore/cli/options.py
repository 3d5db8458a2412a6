"""Command-line options made from settings, so that they share defaults, limits and help."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from lmcore.settings import Rule, S, Settings, flag

Command = TypeVar("Command", bound=Callable[..., Any])


def options_for(settings: type[Settings]) -> Callable[[Command], Command]:
    """Give a command one option for each field of `settings`."""

    def decorate(command: Command) -> Command:
        for name, rule in reversed(settings.rules().items()):
            command = _option(name, rule)(command)
        return command

    return decorate


def settings_from(settings: type[S], options: Mapping[str, Any]) -> S:
    return settings(**{name: options[name] for name in settings.rules()})


def _option(name: str, rule: Rule) -> Callable[[Command], Command]:
    if rule.kind is bool:
        switch = f"{flag(name)}/{flag('no_' + name)}"
        return click.option(switch, default=rule.default, help=rule.help, show_default=True)
    allowed = f" Takes {rule.requirement}." if rule.limits or rule.choices else ""
    return click.option(
        flag(name),
        type=rule.kind,
        default=rule.default,
        help=rule.help + allowed,
        show_default="automatic" if rule.default is None else True,
    )
