"""`lexdb serve`."""

import os
import secrets
import socket
from typing import Annotated
from urllib.parse import quote

from typer import Option

from lexdb.base.errors import LexdbError
from lexdb.cli import options as opt
from lexdb.cli.output import notice
from lexdb.lexicon import DEFAULT_CORPUS, connect


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    model: opt.Model = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Serve pages to read and correct: to this machine alone, and with a token (LEXDB_TOKEN, else a new one).

    Example: lexdb serve
    """
    import uvicorn

    from lexdb.web.app import create_app

    with connect(db, corpus) as lexicon:
        lexicon.corpora()
        if corpus != DEFAULT_CORPUS:
            lexicon.runs()  # a corpus that is named must exist
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise LexdbError(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    token = os.environ.get("LEXDB_TOKEN") or secrets.token_urlsafe(24)
    notice(f"Serving at http://127.0.0.1:{listener.getsockname()[1]}/?token={quote(token)} until Ctrl-C.")
    uvicorn.Server(uvicorn.Config(create_app(db, corpus, token, model), log_level="warning")).run([listener])
