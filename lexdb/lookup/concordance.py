"""The sentences behind a count: a page of them, all of them, or the best few."""

from collections import Counter
from collections.abc import Iterator

from psycopg.rows import dict_row

from lexdb.base.errors import LexdbError, printable
from lexdb.base.results import Concordance, Example, Row
from lexdb.lookup.scope import Scope, checked
from lexdb.lookup.selection import Selection
from lexdb.store import queries, runs

SORTS = "clear", "corpus", "left", "right", "subj", "obj"
_CANDIDATES = 3  # for each example wanted, since some will be repeats
_FEW = 3
_ALL: Row = {"sort": "clear", "offset": 0, "limit": None, "reach": None, "each": None}


def page(scope: Scope, own: Selection, sort: str, offset: int, limit: int) -> Concordance:
    window = checked({"offset": offset, "limit": limit})
    listed = None if own.counts is None else sum(own.counts.values())
    values: Row = own.values | _ALL | {"sort": _checked_sort(sort)}
    if own.counts is None or own.narrowed:
        count = _rows(scope, values, "count")[0]["count"]
    else:
        count = sum(own.counts.values())
        window |= _window(own.counts, **window) if sort == "clear" else {}
    reach = _reach(own, window["offset"] + window["limit"]) if sort == "clear" else None
    rows = _rows(scope, values | window | {"reach": reach}, "lines") if offset < count else []
    return Concordance(own.verb, own.asked, values["by_argument"], count, listed, offset, tuple(map(_example, rows)))


def _reach(own: Selection, lines: int) -> int | None:
    """To stop early saves nothing where most of the hits are wanted anyway."""
    return lines if own.counts is None or sum(own.counts.values()) > _FEW * lines else None


def _window(counts: dict[str, int], offset: int, limit: int) -> Row:
    """The lines go verb by verb, so the counts tell which verbs a page needs.

    >>> _window({"buy": 30, "cut": 5, "eat": 9, "sell": 40}, 32, 10)
    {'verbs': ['cut', 'eat'], 'offset': 2, 'limit': 10}
    """
    verbs, before, passed = [], 0, 0
    for verb, count in counts.items():
        if passed + count <= offset:
            before += count
        elif passed < offset + limit:
            verbs.append(verb)
        passed += count
    return {"verbs": verbs, "offset": offset - before, "limit": max(min(limit, passed - offset), 0)}


def every_line(scope: Scope, own: Selection, sort: str) -> Iterator[Example]:
    """The cursor outlives its transaction, so the connection is free meanwhile."""
    text, values = _query(scope, own.values | _ALL | {"sort": _checked_sort(sort)}, "lines")

    def lines() -> Iterator[Example]:
        with scope.connection.cursor(f"lines_{id(own)}", row_factory=dict_row, withhold=True) as cursor:
            cursor.itersize = 2_000
            yield from map(_example, cursor.execute(text, values))

    return lines()


def best(scope: Scope, own: Selection, limit: int) -> tuple[Example, ...]:
    """One for each use, and a text's repeats last."""
    reach = _CANDIDATES * checked({"limit": limit})["limit"]
    rows = _rows(scope, own.values | _ALL | {"limit": reach, "reach": _reach(own, reach), "each": 1}, "lines")
    seen: Counter[str] = Counter()
    for row in rows:
        seen[row["text"]] += 1
        row["copy"] = seen[row["text"]]
    return tuple(map(_example, sorted(rows, key=lambda row: row.pop("copy"))[:limit]))


def of_uses(scope: Scope, ids: list[int]) -> dict[int, Example]:
    rows = _rows(scope, _ALL | {"ids": ids, "corpus_id": scope.corpus.id}, "lines")
    return {row["use_id"]: _example(row) for row in rows}


def of_patterns(scope: Scope, verb: str) -> dict[int, Example]:
    """The example of each pattern, by its pattern_id, where that is still stored."""
    run = runs.current(scope.connection, scope.corpus, "slots")
    rows = scope.ask("concordance.patterns", run=run and run["id"], verbs=[verb])
    found = of_uses(scope, [row["example_id"] for row in rows if row["example_id"]])
    return {row["pattern_id"]: found[row["example_id"]] for row in rows if row["example_id"] in found}


def _checked_sort(sort: str) -> str:
    if sort not in SORTS:
        raise LexdbError(f"Lines cannot be sorted by '{printable(sort)}'. Choose from: {', '.join(SORTS)}.")
    return sort


def _query(scope: Scope, values: Row, ending: str) -> tuple[str, Row]:
    hits = "given_hits" if "ids" in values else "typed_hits" if values["run"] else "hits"
    if hits == "typed_hits" and values["numbers"] is None:
        values = values | {
            "numbers": scope.ask("concordance.numbers", run=values["run"], verbs=values["verbs"])[0]["numbers"]
        }
    found, shown = (queries.statement(f"concordance.{name}") for name in (hits, ending))
    return f"with hits as ({found}) {shown}", values


def _rows(scope: Scope, values: Row, ending: str) -> list[Row]:
    with scope.connection.cursor(row_factory=dict_row) as cursor:
        return cursor.execute(*_query(scope, values, ending)).fetchall()


def _example(row: Row) -> Example:
    cells = [line.split("\t") for line in row.pop("arguments").split("\n")[:-1]]
    marks = [
        (row.pop("verb_start"), row.pop("verb_end"), "verb"),
        *((int(own[4]), int(own[5]), own[0]) for own in cells),
    ]
    return Example(**row, marks=tuple(marks), heads=(row["verb"], *(own[1] for own in cells)))
