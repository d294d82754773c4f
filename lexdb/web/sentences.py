"""The sentences behind a count: as a concordance, as a download, and in their documents."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import StreamingResponse

import lexdb
from lexdb.base.results import Row
from lexdb.export import cells
from lexdb.web.visit import ROWS, Offset, Visiting

_COLUMNS = ["left", "word", "right", "verb", "frame", "slot", "head", "source", "document", "sentence", "metadata"]
_LINES_AT_ONCE = 2_000

router = APIRouter()


def _wanted(
    where: Annotated[list[str], Query(default_factory=list)],
    verb: str = "",
    frame: str = "",
    slot: str = "",
    head: str = "",
    type: str = "",
    pattern: int | None = None,
    sense: int | None = None,
    particles: bool = True,
    subtypes: bool = True,
    exact: bool = False,
    sort: str = "clear",
) -> Row:
    given = {"verb": verb, "frame": frame, "slot": slot, "head": head, "type": type}
    return {name: value if value.strip() else None for name, value in given.items()} | {
        "pattern": pattern,
        "sense": sense,
        "particles": particles,
        "subtypes": subtypes,
        "exact": exact,
        "sort": sort,
        "where": [own for own in dict.fromkeys(where) if own.strip()],
    }


Wanted = Annotated[dict[str, Any], Depends(_wanted)]


@router.get("/examples")
def examples(
    visit: Visiting, wanted: Wanted, offset: Offset = 0, limit: Annotated[int, Query(ge=1, le=6400)] = 50
) -> Response:
    found = visit.lexicon.concordance(**wanted, offset=offset, limit=limit)
    data = {"examples": found.lines, "count": found.count, "offset": offset}
    return visit.page("examples", data, found=found, wanted=wanted, size=limit)


@router.get("/examples.{kind}")
def download(visit: Visiting, wanted: Wanted, kind: Literal["csv", "tsv"]) -> Response:
    visit.lexicon.concordance(**wanted, limit=0)  # a mistake must show before the first byte is sent

    def parts() -> Iterator[str]:
        with lexdb.connect(visit.request.app.state.url, visit.lexicon.corpus) as lexicon:
            lines = cells.lines(kind, _COLUMNS, map(_row, lexicon.lines(**wanted)))
            while part := "".join(islice(lines, _LINES_AT_ONCE)):
                yield part

    media_type = "text/csv" if kind == "csv" else "text/tab-separated-values"
    return StreamingResponse(parts(), 200, {"Content-Disposition": f'attachment; filename="lines.{kind}"'}, media_type)


def _row(line: lexdb.Example) -> Row:
    (start, end, _), counted = line.marks[0], line.counted
    parts = {"left": line.text[:start].rstrip(), "word": line.text[start:end], "right": line.text[end:].lstrip()}
    argument = {"slot": line.marks[counted][2], "head": line.heads[counted]} if counted else {"slot": "", "head": ""}
    return vars(line) | parts | argument | {"metadata": line.metadata or None}


@router.get("/document")
def document(visit: Visiting, use: int, offset: Annotated[int | None, Query(ge=0, le=10**8)] = None) -> Response:
    excerpt, line = visit.lexicon.document(use, offset=offset, limit=ROWS)
    return visit.page("excerpt", {"excerpt": excerpt, "total": excerpt.sentences.total}, line=line, size=ROWS)
