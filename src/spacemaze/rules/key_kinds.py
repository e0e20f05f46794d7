"""The kinds of key that an edition has. A key knows its limits, its words, and the default that a later key needs."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from spacemaze.rules.errors import shown
from spacemaze.rules.errors.invalid_messages import invalid_edition
from spacemaze.rules.errors.validation import Validator

_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@dataclass(frozen=True)
class Key:
    name: str
    about: str  # for the file's comments and the docs. The page has its own words, in each language
    _: KW_ONLY
    default: Any = None  # with none, the key is required
    example: Any = None  # what a new card starts with

    @property
    def limits(self) -> str:
        raise NotImplementedError

    def checked(self, check: Validator, value: Any, path: str) -> Any:
        """The value as it is stored. Raises `InvalidEdition`, which names `path`."""
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Key):
    least: int
    most: int

    @property
    def limits(self) -> str:
        return f"{self.least} to {self.most}"

    def checked(self, check: Validator, value: Any, path: str) -> int:
        return check.number(value, path, self.least, self.most)


@dataclass(frozen=True)
class Truth(Key):
    @property
    def limits(self) -> str:
        return "true or false"

    def checked(self, check: Validator, value: Any, path: str) -> bool:
        if not isinstance(value, bool):
            raise invalid_edition(path, "fault_not_truth", value=shown(value))
        return value


@dataclass(frozen=True)
class Choice(Key):
    choices: tuple[str, ...]

    @property
    def limits(self) -> str:
        return ", ".join(f'"{choice}"' for choice in self.choices)

    def checked(self, check: Validator, value: Any, path: str) -> str:
        return check.choice(value, path, self.choices)


@dataclass(frozen=True)
class Text(Key):
    """One line of a person's own words."""

    most: int

    @property
    def limits(self) -> str:
        return f"up to {self.most} characters"

    def checked(self, check: Validator, value: Any, path: str) -> str:
        too_short = value == "" and self.default is None
        if not isinstance(value, str) or too_short or len(value) > self.most or _UNPRINTABLE.search(value):
            raise invalid_edition(path, "fault_not_line", value=shown(value), most=self.most)
        return value


@dataclass(frozen=True)
class Words(Key):
    """A list of words that each fit `pattern`."""

    least: int
    most: int
    pattern: str
    fault: str  # of a word that does not fit
    tidy: Callable[[list[str]], list[str]] = list

    @property
    def limits(self) -> str:
        return f"a list of {self.most}" if self.least == self.most else f"a list of {self.least} to {self.most}"

    def checked(self, check: Validator, value: Any, path: str) -> list[str]:
        words = check.words(value, path)
        if self.least == self.most != len(words):
            raise invalid_edition(path, "fault_wrong_count", found=len(words), wanted=self.most)
        if not self.least <= len(words) <= self.most:
            raise invalid_edition(path, "fault_count_outside", found=len(words), least=self.least, most=self.most)
        for word in words:
            if not re.fullmatch(self.pattern, word):
                raise invalid_edition(path, self.fault, value=shown(word))
        return self.tidy(words)


@dataclass(frozen=True)
class Docks(Key):
    """Named after the number of players."""

    @property
    def limits(self) -> str:
        return "different cells on the edge"

    def checked(self, check: Validator, value: Any, path: str) -> list[str]:
        cells = check.words(value, path)
        if len(cells) != int(self.name):
            raise invalid_edition(path, "fault_dock_count", players=int(self.name))
        check.docks(cells, path)
        return cells


@dataclass(frozen=True)
class Section(Key):
    """A value that equals its default is not stored, so an edition that uses no later key is stored as it ever was."""

    keys: Sequence[Key]

    @property
    def names(self) -> list[str]:
        return [key.name for key in self.keys]

    def checked(self, check: Validator, value: Any, path: str) -> dict[str, Any]:
        given = check.mapping(value, path, self.names, [key.name for key in self.keys if key.default is not None])
        stored = {}
        for key in self.keys:
            if key.name in given:
                found = key.checked(check, given[key.name], f"{path}.{key.name}".lstrip("."))
                if found != key.default:
                    stored[key.name] = found
        return stored

    def complete(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """With every default filled in."""
        values = {key.name: stored.get(key.name, key.default) for key in self.keys}
        return values | {key.name: key.complete(values[key.name]) for key in self.keys if isinstance(key, Section)}
