"""Every feature, on the general corpus."""

from bench.harness import Bench, say
from bench.lookups import lookups


def features(bench: Bench) -> None:
    database = bench.built("general").database
    lookups(database)
    gold, file = bench.data / "gold", bench.scratch / "export"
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
    for name, command in commands.items():
        say(name, database.run(*command))
    say("db restore", bench.database("restored").run("db", "restore", dump))
