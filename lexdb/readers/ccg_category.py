"""CCG categories."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lexdb.readers.rows import MalformedError

_MARKUP = re.compile(r"\{[^{}]*\}|<\d+>|\[X\]|\[nb\]|\[conj\]|_\d+(?::[BU])?")
_ATOM = re.compile(r"([^\s()\[\]/\\]+)(?:\[(\w+)\])?")
_MAX_LENGTH = 400


@dataclass(frozen=True)
class Category:
    r"""An atom and the arguments that it takes, the last of them first.

    >>> give = category(r"((S[dcl]\NP)/PP)/NP")
    >>> give.atom, give.feature, [slash + argument.atom for slash, argument in give.arguments]
    ('S', 'dcl', ['\\NP', '/PP', '/NP'])
    """

    atom: str
    feature: str | None = None
    arguments: tuple[tuple[str, "Category"], ...] = ()

    def result(self, taken: int = 1) -> "Category":
        """What is left once so many arguments are found."""
        return Category(self.atom, self.feature, self.arguments[: len(self.arguments) - taken])

    @cached_property
    def shape(self) -> str:
        """The category without its features, and with N for NP."""
        inner = "".join(f"{slash}({argument.shape})" for slash, argument in self.arguments)
        return ("N" if self.atom == "NP" else self.atom) + inner

    @cached_property
    def modifies(self) -> int:
        r"""The slot, from 1, whose filler this modifies or determines; 0 if it is a head.

        >>> category(r"((S\NP)\(S\NP))/NP").modifies, category(r"(S[b]\NP)/(S[b]\NP)").modifies
        (2, 0)
        """
        if self.atom == "S" and self.feature not in (None, "adj"):
            return 0
        for slot, (_, argument) in enumerate(self.arguments, 1):
            same = argument.shape == self.result(len(self.arguments) - slot + 1).shape
            if same and (self.atom != "S" or argument.feature == self.feature):
                return slot
        determines = self.atom == "NP" and self.arguments and self.arguments[0][1].atom == "N"
        return 1 if determines else 0


@lru_cache(maxsize=20_000)
def category(text: str) -> Category:
    """Read a category, with or without C&C's or CCGbank's markup."""
    plain = _MARKUP.sub("", text)
    if len(plain) <= _MAX_LENGTH:
        found, end = _read(plain, 0, text)
        if end == len(plain):
            return found
    raise MalformedError(f"'{text[:60]}' is no CCG category")


def _read(plain: str, at: int, text: str) -> tuple[Category, int]:
    found, at = _read_unit(plain, at, text)
    while plain[at : at + 1] in ("/", "\\"):
        argument, end = _read_unit(plain, at + 1, text)
        found, at = Category(found.atom, found.feature, (*found.arguments, (plain[at], argument))), end
    return found, at


def _read_unit(plain: str, at: int, text: str) -> tuple[Category, int]:
    if plain[at : at + 1] == "(":
        found, at = _read(plain, at + 1, text)
        if plain[at : at + 1] == ")":
            return found, at + 1
    elif atom := _ATOM.match(plain, at):
        return Category(atom[1].upper(), atom[2]), atom.end()
    raise MalformedError(f"'{text[:60]}' is no CCG category")
