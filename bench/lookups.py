"""Look-ups through each interface, on the general corpus."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi.testclient import TestClient

import lexdb
from bench.harness import Database, say, seconds
from lexdb.web.app import create_app

Call = Callable[[lexdb.Lexicon], object]
COUNT = "select count(*) from verb_uses where verb = 'buy'"


def _examples(verb: str, **wanted: Any) -> tuple[list[str], Call, str]:
    options = [str(word) for name, value in wanted.items() for word in (f"--{name}", value)]
    page = f"/examples?{urlencode({'verb': verb, **wanted})}"
    return ["examples", verb, *options], partial(lexdb.Lexicon.examples, verb=verb, **wanted), page


# The command line, the same through the Python API, and the page.
LOOKUPS: list[tuple[list[str], Call, str | None]] = [
    *((["show", verb], partial(lexdb.Lexicon.verb, verb=verb), f"/verb?q={verb}") for verb in ("be", "say", "ponder")),
    _examples("be"),
    _examples("be", head="<person>"),
    _examples("be", pattern=1),
    _examples("say", frame=37, head="he"),
    (["compare", "be", "have"], lambda own: own.compare("be", "have"), "/compare?verb=be&other=have"),
    (["compare", "say", "tell"], lambda own: own.compare("say", "tell"), "/compare?verb=say&other=tell"),
    (["similar", "say"], lambda own: own.similar("say"), None),
    (["search", "he"], lambda own: own.search("he"), "/search?q=he"),
    (["search", "--type", "Person"], lambda own: own.search(type="Person"), "/type?q=Person"),
    (["search", "--frame", "NP"], lambda own: own.search(frame="NP"), "/search?frame=NP"),
    (["types"], lexdb.Lexicon.types, "/types"),
    (["sql", COUNT], lambda own: own.sql(COUNT), None),
]


def lookups(database: Database) -> None:
    lexicon = lexdb.connect(database.url)
    client = TestClient(create_app(database.url, "default", "t"), "http://127.0.0.1", headers={"authorization": "t"})

    def visit(page: str) -> None:
        client.get(page).raise_for_status()

    for command, call, page in LOOKUPS:
        ways: dict[str, Callable[[], object]] = {"CLI": partial(database.run, *command), "API": partial(call, lexicon)}
        ways |= {"web": partial(visit, page)} if page else {}
        say(" ".join(command)[:44], *(f"{name} {1000 * seconds(way, 5):.0f} ms" for name, way in ways.items()))
