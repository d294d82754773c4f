"""Results to standard output; progress and notices to standard error."""

import logging
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, fields
from decimal import Decimal
from typing import Any

import typer

from lexdb.base import progress
from lexdb.base.errors import LexdbError
from lexdb.export import cells


class Notices(logging.Handler):
    """A record with `done` and `total` is a stage's progress, which a terminal shows as a bar."""

    def __init__(self) -> None:
        super().__init__()
        logging.getLogger(progress.__name__).setLevel(logging.DEBUG)
        self._bar = ExitStack()
        self._advance: Callable[[int, int], None] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        total = getattr(record, "total", 0)
        if record.levelno > logging.DEBUG:
            self.flush()
            notice(record.getMessage())
            self._advance = self._bar.enter_context(progress_bar("")) if total > 1 else None
        elif total and self._advance:
            self._advance(done := getattr(record, "done", 0), total)
            if done >= total:
                self.flush()

    def flush(self) -> None:
        self._bar.close()


def notice(text: str) -> None:
    typer.echo(text, err=True)


def heading(text: str) -> None:
    typer.secho(cells.plain(text), bold=True)


def listing(format_name: str, columns: Sequence[str], rows: Iterable[cells.Row]) -> None:
    if format_name == "table":
        table(columns, [[row[column] for column in columns] for row in rows])
    else:
        sys.stdout.writelines(cells.lines(format_name, columns, rows))


def records(format_name: str, kind: Any, found: Iterable[Any]) -> None:
    """List instances of a dataclass."""
    listing(format_name, [field.name for field in fields(kind)], map(asdict, found))


def table(columns: Sequence[str], rows: Sequence[Sequence[Any]], indent: str = "") -> None:
    """Aligned columns. Rich would take a second for each thousand rows."""
    shown = [list(map(cells.plain, columns))] * any(columns) + [[_shown(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    numeric = [any(_is_number(row[n]) for row in rows) for n in range(len(columns))]
    lines = [
        indent
        + "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        ).rstrip()
        for row in shown
    ]
    if any(columns):
        typer.secho(lines.pop(0), bold=True)
    sys.stdout.writelines(line + "\n" for line in lines)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return (
            f"{value:.2f}"
            if abs(value) >= 1 or value == 0
            else f"{value:.3f}"
            if abs(value) >= 0.001
            else f"{value:.1e}"
        )
    return cells.plain(value)


def shortened(text: str, used: int = 0) -> str:
    """Cut to what is left of the terminal's width."""
    room = max(shutil.get_terminal_size((130, 24)).columns - used, 40)
    return text if len(text) <= room else text[: room - 1] + "…"


def confirm(question: str, yes: bool) -> None:
    if not yes and not (sys.stdin.isatty() and typer.confirm(question, err=True)):
        raise LexdbError(f"Nothing was removed. {question} If so, pass --yes.")


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None] | None]:
    """A function to call with the work done and in all; None where there is no terminal to draw on."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
