"""Look-ups through each interface, on one part of the general corpus and on all eight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi.testclient import TestClient

import lexdb
from bench.harness import Bench, Database, in_turns, say, text_of
from lexdb.web.app import create_app

Call = Callable[[lexdb.Lexicon], object]
RARE = "ponder"
COUNT = "select count(*) from verb_uses where verb = 'buy'"
# A server process tends to keep its core, and answers the client sooner on one than on the other.
CONNECTIONS = 7
RANKS = [2**n for n in range(12)]


def _examples(verb: str, **wanted: Any) -> tuple[list[str], Call, str]:
    options = [str(word) for name, value in wanted.items() for word in (f"--{name}", value)]
    page = f"/examples?{urlencode({'verb': verb, **wanted})}"
    return ["examples", verb, *options], partial(lexdb.Lexicon.examples, verb=verb, **wanted), page


# The command line, the same through the Python API, and the page.
LOOKUPS: list[tuple[list[str], Call, str | None]] = [
    *((["show", verb], partial(lexdb.Lexicon.verb, verb=verb), f"/verb?q={verb}") for verb in ("say", RARE)),
    _examples("say"),
    _examples(RARE),
    _examples("say", head="sailor"),
    _examples("say", pattern=1),
    _examples("say", slot="into"),
    _examples("say", frame=37),
    _examples("say", frame=37, head="he"),
    (["compare", RARE, "mull"], lambda own: own.compare(RARE, "mull"), f"/compare?verb={RARE}&other=mull"),
    (["compare", "say", "tell"], lambda own: own.compare("say", "tell"), "/compare?verb=say&other=tell"),
    (["similar", "say"], lambda own: own.similar("say"), None),
    (["search", "man"], lambda own: own.search("man"), "/search?q=man"),
    (["search", "sailor"], lambda own: own.search("sailor"), "/search?q=sailor"),
    (["search", "--type", "3"], lambda own: own.search(type=3), "/type?q=3"),
    (["search", "--frame", "NP-NP"], lambda own: own.search(frame="NP-NP"), "/search?frame=NP-NP"),
    (["types"], lexdb.Lexicon.types, "/types"),
    (["sql", COUNT], lambda own: own.sql(COUNT), None),
]
# What is asked about a verb of each rank; `other` is the next commonest.
ABOUT_A_VERB: dict[str, Callable[[str, str, lexdb.Lexicon], object]] = {
    "show": lambda verb, other, own: own.verb(verb),
    "examples": lambda verb, other, own: own.examples(verb),
    "examples by frame": lambda verb, other, own: own.examples(verb, frame="NP"),
    "examples by class": lambda verb, other, own: own.examples(verb, head="<person>"),
    "examples by frame and slot": lambda verb, other, own: own.examples(verb, frame="NP-NP", slot="subj"),
    "examples by frame and head": lambda verb, other, own: own.examples(verb, frame="NP", head="he"),
    "compare": lambda verb, other, own: own.compare(verb, other),
    "fit": lambda verb, other, own: own.fit(verb, "obj", "man"),
}


def lookups(bench: Bench, databases: Sequence[Database]) -> None:
    pools = [[lexdb.connect(database.url) for _ in range(CONNECTIONS)] for database in databases]
    clients = [
        TestClient(create_app(database.url, "default", "t"), "http://127.0.0.1", headers={"authorization": "t"})
        for database in databases
    ]

    say("one part → eight (ratio)")
    for command, call, page in LOOKUPS:
        figures = [
            "CLI " + _both(in_turns([[partial(database.run, *command)] for database in databases], 5)),
            "API " + _both(_called(call, pools, 15)),
        ]
        figures += ["web " + _both(_visited(clients, 21, page))] if page else []
        say(" ".join(command)[:44], *figures, f"{databases[1].run(*command).megabytes:.0f} MB")
    article = text_of(bench.articles[160])
    say(
        "type an article",
        "API " + _both(_called(partial(lexdb.Lexicon.type_text, text=article), pools, 1)),
        "web " + _both(_visited(clients, 7, "/type-text", article)),
    )

    say(f"API, the worst of {len(RANKS)} verbs")
    verbs = [row["verb"] for row in pools[0][0].sql("select verb from verbs order by count desc, verb")]
    for name, ask in ABOUT_A_VERB.items():
        times = {verbs[n - 1]: _called(partial(ask, verbs[n - 1], verbs[n]), pools, 7) for n in RANKS}
        worst = max(times, key=lambda verb: times[verb][1] / times[verb][0])
        say(name, _both(times[worst]), worst)

    twins = [pools[1], [lexdb.connect(databases[1].url) for _ in range(CONNECTIONS)]]
    noise = [second / first for first, second in (_called(call, twins, 15) for _, call, _ in LOOKUPS)]
    say("control: API, eight parts → the same", f"ratios {min(noise):.2f} to {max(noise):.2f}")


def _called(call: Call, pools: Sequence[Sequence[lexdb.Lexicon]], repeats: int) -> list[float]:
    return in_turns([[partial(call, own) for own in pool] for pool in pools], repeats)


def _visited(clients: Sequence[TestClient], repeats: int, page: str, text: str | None = None) -> list[float]:
    def visit(client: TestClient) -> None:
        (client.post(page, data={"text": text}) if text else client.get(page)).raise_for_status()

    return in_turns([[partial(visit, client)] for client in clients], repeats)


def _both(times: Sequence[float]) -> str:
    small, large = times
    return f"{1000 * small:.1f} → {1000 * large:.1f} ms ({large / small:.2f})"
