"""One request: its corpus, the state of that, and its answer as a page or, with format=json, as data."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.encoders import jsonable_encoder
from fastapi.responses import HTMLResponse, RedirectResponse

import lexdb
from lexdb.base.errors import printable
from lexdb.base.results import Row
from lexdb.export.cells import json_line
from lexdb.lexicon import DEFAULT_CORPUS
from lexdb.web.pages import address, templates

ROWS = 100  # of a list, on one page
Offset = Annotated[int, Query(ge=0, le=10**8)]


def wants_json(request: Request) -> bool:
    return request.query_params.get("format") == "json" or request.headers.get("accept") == "application/json"


def answer(request: Request, template: str, data: Row, status: int = 200, **for_html: Any) -> Response:
    if wants_json(request):
        return Response(json_line(jsonable_encoder(data)), status, media_type="application/json")
    # A request that was refused learns nothing of the database.
    shared = getattr(request.state, "shared", {"corpus": None, "corpora": [], "state": None, "done": None})
    return HTMLResponse(
        templates.get_template(f"{template}.html").render(data | for_html | shared, request=request), status
    )


@dataclass(frozen=True)
class Visit:
    """`state` is the corpus's row of `corpora`, and None in a database that has none."""

    request: Request
    lexicon: lexdb.Lexicon
    state: Row | None

    def page(self, template: str, data: Row, **for_html: Any) -> Response:
        return answer(self.request, template, data, **for_html)

    def redirect(self, path: str, **values: Any) -> Response:
        values = {"corpus": self.lexicon.corpus, "format": self.request.query_params.get("format")} | values
        return RedirectResponse(address(path, values), 303)


def _visit(request: Request, corpus: str | None = None, done: int | None = None) -> Iterator[Visit]:
    """`done` is the correction that led here."""
    app, name = request.app.state, printable(corpus or "").strip() and printable(corpus or "")[:200]
    with ExitStack() as stack:
        lexicon = stack.enter_context(lexdb.connect(app.url, name or app.corpus))
        corpora = {row["corpus"]: row for row in lexicon.corpora()}
        if corpora and not name and app.corpus not in corpora:
            first = min(corpora, key=lambda own: corpora[own]["state"] == "not built")
            lexicon = stack.enter_context(lexdb.connect(app.url, first))
        state = corpora.get(lexicon.corpus)
        request.state.shared = {
            "corpus": lexicon.corpus,
            "corpora": list(corpora),
            "state": state and state | {"building": lexicon.building()},
            "done": next((own for own in lexicon.edits() if own.edit == done), None) if state and done else None,
            "proof": app.proof,
        }
        if state is None and (corpora or lexicon.corpus != DEFAULT_CORPUS):
            raise lexdb.NotFoundError(f"There is no corpus '{lexicon.corpus}'. Choose one at the top of the page.")
        if state is None and request.url.path not in ("/", "/type-text"):
            raise lexdb.NotFoundError("The database has no corpus yet. To make one, run: lexdb ingest PATH")
        yield Visit(request, lexicon, state)


Visiting = Annotated[Visit, Depends(_visit)]
