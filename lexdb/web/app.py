"""The server: every page is read-only, and gives its data as JSON if asked with format=json."""

import threading
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.encoders import jsonable_encoder
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException as RoutingError

import lexdb
from lexdb.base.errors import printable
from lexdb.export.cells import json_line
from lexdb.export.tree import tree_of
from lexdb.web.access import guard
from lexdb.web.pages import templates
from lexdb.web.posted import LONGEST_TEXT, posted_text

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_parsing = threading.Lock()

router = APIRouter()


@dataclass(frozen=True)
class Visit:
    request: Request
    lexicon: lexdb.Lexicon

    def page(self, template: str, data: dict[str, Any], **for_html: Any) -> Response:
        if _wants_json(self.request):
            return Response(json_line(jsonable_encoder(data)), media_type="application/json")
        corpora = [row["corpus"] for row in self.lexicon.corpora()]
        shared = {"corpus": self.lexicon.corpus, "corpora": corpora, "request": self.request}
        return HTMLResponse(templates.get_template(f"{template}.html").render(**data, **for_html, **shared))


def _wants_json(request: Request) -> bool:
    return request.query_params.get("format") == "json" or request.headers.get("accept") == "application/json"


def _visit(request: Request, corpus: str | None = None) -> Iterator[Visit]:
    state = request.app.state
    with lexdb.connect(state.url, printable(state.corpus if corpus is None else corpus)) as lexicon:
        yield Visit(request, lexicon)


Visiting = Annotated[Visit, Depends(_visit)]


@router.get("/")
def home(visit: Visiting) -> Response:
    return visit.page("home", {"verbs": visit.lexicon.commonest_verbs(120)})


@router.get("/find")
def find(visit: Visiting, q: str = "") -> Response:
    """The search box: the word's page as a verb, else the verbs that take it as a noun."""
    try:
        visit.lexicon.entry(q)
        path = "/verb"
    except lexdb.NotFoundError:
        if not visit.lexicon.search(q, limit=1):
            raise
        path = "/search"
    return RedirectResponse(f"{path}?{visit.request.url.query}")


@router.get("/verb")
def verb(visit: Visiting, q: str) -> Response:
    return visit.page("verb", {"verb": visit.lexicon.verb(q)})


@router.get("/examples")
def examples(
    visit: Visiting,
    verb: str,
    frame: str | None = None,
    slot: str | None = None,
    head: str | None = None,
    pattern: int | None = None,
    limit: Annotated[int, Query(ge=1, le=6400)] = 25,
) -> Response:
    found = visit.lexicon.examples(verb, frame=frame, slot=slot, head=head, pattern=pattern, limit=limit)
    return visit.page(
        "examples",
        {"examples": found},
        verb=verb,
        filters=list(filter(None, (frame, slot, head))),
        limit=limit,
    )


@router.get("/search")
def search(visit: Visiting, q: str = "", type: str = "", frame: str = "", slot: str = "") -> Response:
    found = (
        visit.lexicon.search(q or None, type=type or None, frame=frame or None, slot=slot, limit=100)
        if q or type or frame
        else ()
    )
    return visit.page("search", {"matches": found}, q=q, type=type, frame=frame, slot=slot)


@router.get("/types")
def types(visit: Visiting) -> Response:
    nodes = visit.lexicon.dendrogram()
    return visit.page("types", {"types": visit.lexicon.types(), "tree": nodes}, root=tree_of(nodes))


@router.get("/type")
def semantic_type(visit: Visiting, q: str) -> Response:
    return visit.page(
        "type", {"type": visit.lexicon.semantic_type(q), "matches": visit.lexicon.search(type=q, limit=60)}
    )


@router.get("/classes")
def classes(visit: Visiting) -> Response:
    return visit.page("classes", {"classes": visit.lexicon.classes()})


@router.get("/class")
def verb_class(visit: Visiting, q: Annotated[int, Query(ge=0, le=10**9)]) -> Response:
    for found in (own for own in visit.lexicon.classes() if own.class_id == q):
        return visit.page("class", {"verb_class": found, "members": visit.lexicon.class_members(q)})
    raise lexdb.NotFoundError(f"There is no class {q}. See the list of classes.")


@router.get("/compare")
def compare(visit: Visiting, verb: str = "", other: str = "", other_corpus: str = "") -> Response:
    found = visit.lexicon.compare(verb, other, corpus=printable(other_corpus) or None, limit=25) if verb else ()
    return visit.page(
        "compare",
        {"differences": found},
        verb=verb,
        other=other,
        other_corpus=other_corpus or visit.lexicon.corpus,
    )


@router.get("/type-text")
def text_box(visit: Visiting) -> Response:
    return visit.page("type_text", {"arguments": []}, text="", passages=[], longest=LONGEST_TEXT)


@router.post("/type-text")
async def type_text(visit: Visiting) -> Response:
    return await run_in_threadpool(_typed, visit, await posted_text(visit.request))


def _typed(visit: Visit, text: str) -> Response:
    with _parsing:
        passages = [visit.lexicon.passage(text, model=visit.request.app.state.model)]
    return visit.page(
        "type_text", {"arguments": passages[0].arguments}, text=text, passages=passages, longest=LONGEST_TEXT
    )


def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, RoutingError):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        status, message = 400, "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
    else:
        status, message = 404 if isinstance(error, lexdb.NotFoundError) else 400, str(error)
    if _wants_json(request):
        return JSONResponse({"error": message}, status)
    corpus = request.query_params.get("corpus", request.app.state.corpus)
    return HTMLResponse(
        templates.get_template("error.html").render(message=message, corpus=corpus, corpora=[corpus], request=None),
        status,
    )


async def _with_headers(request: Request, respond: Callable[[Request], Awaitable[Response]]) -> Response:
    response = await respond(request)
    response.headers.update(_HEADERS)
    return response


def create_app(url: str | None, corpus: str, token: str, model: str | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.url, app.state.corpus, app.state.model = url, corpus, model
    app.include_router(router)
    for kind in (lexdb.LexdbError, RoutingError, RequestValidationError):
        app.add_exception_handler(kind, _failure)
    app.middleware("http")(guard(token, _failure))
    app.middleware("http")(_with_headers)
    # A page from elsewhere could otherwise read these, by pointing a name of its own at this machine.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return app
