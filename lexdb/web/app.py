"""The server: its pages, who may use them, and what a mistake looks like."""

import re
from importlib.resources import files

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from starlette.exceptions import HTTPException as RoutingError

import lexdb
from lexdb.web import corrections, entries, sentences, texts, type_pages
from lexdb.web.access import Respond, guard, proof_of
from lexdb.web.visit import answer

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'self'; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def _script() -> Response:
    return Response((files("lexdb.web") / "templates/search.js").read_bytes(), media_type="text/javascript")


def _for_a_page(message: str) -> str:
    """Without the advice that only a command line can take.

    >>> _for_a_page("a.txt is a backup. To read it, pass --from text. Or run: lexdb build --corpus news")
    'a.txt is a backup. Or run: lexdb build --corpus news'
    """
    first, *rest = re.split(r"(?<=\.) (?=[A-Z])", message)
    return " ".join([first, *(own for own in rest if not re.search(r" --[a-z]", own.partition("lexdb ")[0]))])


def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, RoutingError):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        status, message = 400, "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
    else:
        status, message = 404 if isinstance(error, lexdb.NotFoundError) else 400, _for_a_page(str(error))
    return answer(request, "error", {"error": message}, status)


async def _with_headers(request: Request, respond: Respond) -> Response:
    response = await respond(request)
    response.headers.update(_HEADERS)
    return response


def create_app(url: str | None, corpus: str, token: str, model: str | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.url, app.state.corpus, app.state.model, app.state.proof = url, corpus, model, proof_of(token)
    for pages in (entries, sentences, type_pages, texts, corrections):
        app.include_router(pages.router)
    app.get("/search.js")(_script)
    for kind in (lexdb.LexdbError, RoutingError, RequestValidationError):
        app.add_exception_handler(kind, _failure)
    app.middleware("http")(guard(token, _failure))
    app.middleware("http")(_with_headers)
    # A page from elsewhere could otherwise read these, by pointing a name of its own at this machine.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return app
