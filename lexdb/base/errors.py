"""The errors that a user can put right. Each message names its place and its remedy."""

import re
from dataclasses import dataclass

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    r"""Spell out control characters, so that text from a file cannot drive a terminal.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def harmless(text: str) -> str:
    """Replace each control character but tabs and line ends by one other, so that offsets still hold."""
    return _CONTROLS.sub(
        lambda found: found[0] if found[0] in "\t\r\n" else " " if found[0].isspace() else "\ufffd", text
    )


class LexdbError(Exception):
    """Something that the user can put right."""


class NotFoundError(LexdbError):
    """No such corpus, run, verb, noun or type."""


@dataclass(frozen=True)
class Problem:
    """A fault at one line of an input file."""

    source: str
    line: int
    text: str
    cause: str

    def __str__(self) -> str:
        shown = self.text if len(self.text) <= 120 else self.text[:117] + "..."
        quoted = "\n    " + printable(shown.replace("\t", "  ")) if shown else ""
        return f"{printable(self.source)}, line {self.line}: {printable(self.cause)}{quoted}"


class InputError(LexdbError):
    """A file that cannot be read as it is."""


class UnsuitedError(InputError):
    """A file that is neither English prose nor parser output that lexdb reads. In a folder it is passed over."""
