"""Settings that describe and check themselves.

The pages build their controls, and the command line its options, from these descriptions. So all
three interfaces share one set of defaults, limits and messages.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Generic, TypeVar

from lmcore.errors import LabError

_ACCEPTED: dict[type, Any] = {int: Integral, float: Real}  # numpy's numbers too


@dataclass(frozen=True)
class Rule:
    """What one setting means, and the values it may take. A default of None means "automatic"."""

    kind: type
    default: Any
    label: str
    help: str
    limits: tuple[float, float] | None = None
    choices: Mapping[Any, str] | None = None  # value -> label

    def allows(self, value: Any) -> bool:
        if value is None:
            return self.default is None
        if not isinstance(value, _ACCEPTED.get(self.kind, self.kind)):
            return False
        if self.limits:
            return self.limits[0] <= value <= self.limits[1]
        return self.choices is None or value in self.choices

    @property
    def requirement(self) -> str:
        if self.limits:
            number = "a whole number" if self.kind is int else "a number"
            return f"{number} from {self.limits[0]:,.10g} to {self.limits[1]:,.10g}"
        if self.choices:
            return "one of " + ", ".join(map(str, self.choices))
        return "on or off" if self.kind is bool else "text"

    def check(self, value: Any) -> None:
        if not self.allows(value):
            raise LabError(f"{self.label} must be {self.requirement}, not {value!r}.")

    def parse(self, text: str) -> Any:
        """The value that a link or an environment variable spells as `text`."""
        try:
            value = {"true": True, "false": False}[text] if self.kind is bool else self.kind(text)
        except (KeyError, ValueError):
            value = text
        self.check(value)
        return value


def setting(
    kind: type,
    default: Any,
    label: str,
    help: str,
    limits: tuple[float, float] | None = None,
    choices: Mapping[str, str] | None = None,
) -> Any:
    """A field of a `Settings` dataclass."""
    rule = Rule(kind, default, label, help, limits, choices)
    return field(default=default, metadata={"rule": rule})


@dataclass(frozen=True)
class Settings:
    """The base of every frozen dataclass of `setting` fields."""

    def __post_init__(self) -> None:
        for name, rule in self.rules().items():
            rule.check(getattr(self, name))

    @classmethod
    def rules(cls) -> dict[str, Rule]:
        return {entry.name: entry.metadata["rule"] for entry in fields(cls)}

    def changes(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        values = {name: getattr(self, name) for name in self.rules()}
        return {
            name: values[name]
            for name, rule in self.rules().items()
            if values[name] != rule.default
        }

    def as_python(self) -> str:
        """The shortest call that makes these settings."""
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.changes().items())
        return f"{type(self).__name__}({arguments})"

    def as_options(self) -> list[str]:
        """The command-line options that give these settings."""
        options = []
        for name, value in self.changes().items():
            if isinstance(value, bool):
                options.append(flag(name if value else f"no_{name}"))
            else:
                options += [flag(name), str(value)]
        return options


S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Preset(Generic[S]):
    title: str
    description: str
    settings: S


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
