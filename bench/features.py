"""Every feature through each interface, on one part of the general corpus and on all eight."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import median

from fastapi.testclient import TestClient

import lexdb
from bench.harness import Bench, Database, python, say, seconds, text_of
from lexdb.web.app import create_app

RARE = "ponder"
COUNT = "select count(*) from verb_uses where verb = 'buy'"
# The command line, the same through the Python API, and the page.
LOOKUPS: list[tuple[list[str], Callable[[lexdb.Lexicon], object], str | None]] = [
    *((["show", verb], partial(lexdb.Lexicon.verb, verb=verb), f"/verb?q={verb}") for verb in ("say", RARE)),
    *(
        (["examples", verb], partial(lexdb.Lexicon.examples, verb=verb), f"/examples?verb={verb}")
        for verb in ("say", RARE)
    ),
    (
        ["examples", "say", "--head", "sailor"],
        lambda own: own.examples("say", head="sailor"),
        "/examples?verb=say&head=sailor",
    ),
    (
        ["examples", "say", "--pattern", "1"],
        lambda own: own.examples("say", pattern=1),
        "/examples?verb=say&pattern=1",
    ),
    (
        ["examples", "say", "--slot", "into"],
        lambda own: own.examples("say", slot="into"),
        "/examples?verb=say&slot=into",
    ),
    (["examples", "say", "--frame", "37"], lambda own: own.examples("say", frame=37), "/examples?verb=say&frame=37"),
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


def features(bench: Bench) -> None:
    databases = [bench.built(name).database for name in ("part", "general")]
    lexicons = [lexdb.connect(database.url) for database in databases]
    clients = [TestClient(create_app(database.url, "default"), base_url="http://127.0.0.1") for database in databases]

    say("one part → eight (ratio)")
    for command, call, page in LOOKUPS:
        figures = [
            _both("CLI", [partial(database.run, *command) for database in databases], 5),
            _both("API", [partial(call, own) for own in lexicons], 101),
        ]
        figures += [_both("web", [partial(_visit, client, page) for client in clients], 21)] if page else []
        say(" ".join(command)[:44], *figures, f"{databases[1].run(*command).megabytes:.0f} MB")
    article = text_of(bench.articles[160])
    say(
        "type an article",
        _both("API", [partial(own.type_text, article) for own in lexicons], 5),
        _both("web", [partial(_visit, client, "/type-text", article) for client in clients], 5),
    )

    imports, show = (
        python("import sqlalchemy, psycopg, typer", repeats=9),
        databases[1].run("show", "say", repeats=9),
    )
    say("show say, beside bare imports", show, imports, f"ratio {show.seconds / imports.seconds:.2f}")
    for jobs in zip(*(_jobs(bench, database, n) for n, database in enumerate(databases)), strict=True):
        say(jobs[0][0], *(job() for _, job in jobs))


def _both(label: str, sizes: Sequence[Callable[[], object]], repeats: int) -> str:
    """The two sizes take turns, so that a busy moment weighs on both."""
    small, large = map(median, zip(*([seconds(size) for size in sizes] for _ in range(repeats)), strict=True))
    return f"{label} {1000 * small:.1f} → {1000 * large:.1f} ms ({large / small:.2f})"


def _visit(client: TestClient, page: str, text: str | None = None) -> None:
    (client.post(page, data={"text": text}) if text else client.get(page)).raise_for_status()


def _jobs(bench: Bench, database: Database, size: int) -> list[tuple[str, Callable[[], object]]]:
    """The commands that work on a whole corpus or a whole gold file."""
    gold, file = bench.data / "gold", bench.scratch / f"export-{size}"
    commands: dict[str, list[object]] = {
        "type-text, 40 articles": ["type-text", *bench.articles[160:], "--format", "html"],
        "cluster heads": ["cluster", "heads"],
        "cluster verbs, F15": [
            "cluster",
            "verbs",
            "--verbs",
            gold / "verbs-levin17.tsv",
            "-k",
            17,
            "--features",
            "F15",
        ],
        "evaluate verbs": ["evaluate", "verbs", gold / "verbs-levin17.tsv"],
        "evaluate preferences": ["evaluate", "preferences", gold / "preferences-sp10k.tsv"],
        "plot types": ["plot", "types", "-o", file.with_suffix(".png")],
        "export verb_patterns": ["export", "--table", "verb_patterns"],
        "export": ["export", file],
        "import": ["import", file, "--corpus", "copy"],
        "corpora remove": ["corpora", "remove", "copy", "--yes"],
    }
    return [(name, partial(database.run, *command)) for name, command in commands.items()]
