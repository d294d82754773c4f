"""Every feature, on one part of the general corpus and on all eight."""

from collections.abc import Callable
from functools import partial

from bench.harness import Bench, Database, in_turns, python, say
from bench.lookups import lookups


def features(bench: Bench) -> None:
    databases = [bench.built(name).database for name in ("part", "general")]
    lookups(bench, databases)
    bare, show = partial(python, "import sqlalchemy, psycopg, typer"), partial(databases[1].run, "show", "say")
    peer, own = in_turns([[bare], [show]], 9)
    say("show say, beside bare imports", f"{own:.2f} s", f"{peer:.2f} s", f"ratio {own / peer:.2f}")
    for jobs in zip(*(_jobs(bench, database, n) for n, database in enumerate(databases)), strict=True):
        say(jobs[0][0], *(job() for _, job in jobs))


def _jobs(bench: Bench, database: Database, size: int) -> list[tuple[str, Callable[[], object]]]:
    """The commands that work on a whole corpus or a whole gold file."""
    gold, file = bench.data / "gold", bench.scratch / f"export-{size}"
    dump = file.with_suffix(".dump")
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
        "cluster slots": ["cluster", "slots"],
        "evaluate frames": ["evaluate", "frames", gold / "frames-general.tsv"],
        "evaluate typing": ["evaluate", "typing", *bench.articles[160:]],
        "evaluate verbs": ["evaluate", "verbs", gold / "verbs-levin17.tsv"],
        "evaluate preferences": ["evaluate", "preferences", gold / "preferences-sp10k.tsv"],
        "plot types": ["plot", "types", "-o", file.with_suffix(".png")],
        "plot frames": ["plot", "frames", "say", "tell", "-o", file.with_suffix(".svg")],
        "corpora": ["corpora"],
        "runs": ["runs"],
        "export verb_patterns": ["export", "--table", "verb_patterns"],
        "export": ["export", file],
        "import": ["import", file, "--corpus", "copy"],
        "corpora remove": ["corpora", "remove", "copy", "--yes"],
        "db backup": ["db", "backup", dump],
    }
    restore = partial(bench.database(f"restored-{size}").run, "db", "restore", dump)
    return [*((name, partial(database.run, *command)) for name, command in commands.items()), ("db restore", restore)]
