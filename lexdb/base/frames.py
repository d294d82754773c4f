"""Results as pandas and Polars frames."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from lexdb.base.errors import LexdbError

if TYPE_CHECKING:
    import polars as pl

Item = TypeVar("Item")


def plain(value: Any) -> Any:
    """Records as dictionaries and tuples as lists, all the way down."""
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def _columns(results: Iterable[Any]) -> dict[str, list[Any]]:
    rows = [own if isinstance(own, Mapping) else own.row() if hasattr(own, "row") else plain(own) for own in results]
    names = list(rows[0]) if rows else getattr(results, "columns", ())
    return {name: [row[name] for row in rows] for name in names}


def to_polars(results: Iterable[Any]) -> "pl.DataFrame":
    """Any listing that a Lexicon returns, with a row for each of its items."""
    import polars as pl

    columns = _columns(results)
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return pl.DataFrame(rows, infer_schema_length=None) if rows else pl.DataFrame(columns)


def to_pandas(results: Iterable[Any]) -> Any:
    """The same as a pandas frame."""
    try:
        import pandas
    except ImportError as error:
        raise LexdbError("pandas is not installed. Run: pip install pandas. Or use to_polars.") from error
    return pandas.DataFrame(_columns(results))


class _Tabular(Iterable[Item]):
    columns: Sequence[str] = ()  # what a frame has even when there are no rows

    def to_polars(self) -> "pl.DataFrame":
        return to_polars(self)

    def to_pandas(self) -> Any:
        return to_pandas(self)


class Rows(list[Item], _Tabular[Item]):
    """A list that knows its columns."""

    def __init__(self, items: Iterable[Item] = (), columns: Sequence[str] = ()) -> None:
        super().__init__(items)
        self.columns = columns


class Stream(_Tabular[Item], Generic[Item]):
    """Results that are made as they are asked for, and can be gone through once."""

    def __init__(self, items: Iterable[Item], columns: Sequence[str]) -> None:
        self._items, self.columns = iter(items), columns

    def __iter__(self) -> Iterator[Item]:
        return self

    def __next__(self) -> Item:
        return next(self._items)

    def __repr__(self) -> str:
        return "<Stream of results: loop over it, or call .to_pandas() or .to_polars()>"
