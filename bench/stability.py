"""What one more article changes in the finance corpus's lexicon, and how long the rebuild takes."""

from importlib.resources import files

import polars as pl
from sklearn.metrics import pair_confusion_matrix

import lexdb
from bench.harness import Bench, say

QUERIES = {
    "arguments": "select use_id, slot, head, type_id from arguments",
    "patterns": "select pattern_id, pattern from verb_patterns where count >= 10",
    "classes": "select lemma, class from verb_classes",
}


def snapshot(lexicon: lexdb.Lexicon) -> dict[str, pl.DataFrame]:
    return {name: lexdb.to_polars(lexicon.sql(query)) for name, query in QUERIES.items()}


def compare(before: dict[str, pl.DataFrame], after: dict[str, pl.DataFrame]) -> None:
    for name in ("arguments", "patterns"):
        kept = before[name].join(after[name], before[name].columns, "semi", nulls_equal=True)
        say(f"{name} unchanged", f"{kept.height / before[name].height:.1%} of {before[name].height:,}")
    both = before["classes"].join(after["classes"], "lemma")
    _, (parted, together) = pair_confusion_matrix(both["class"], both["class_right"])
    say("pairs of classmates kept", f"{together / (parted + together):.1%}")


def stability(bench: Bench) -> None:
    built, text = bench.built("finance"), bench.scratch / "one more.txt"
    examples = files("lexdb.examples")
    text.write_text(
        "\n\n".join((examples / name).read_text() for name in ("finance/companies.txt", "finance/rates.txt"))
    )
    with lexdb.connect(built.database.url) as lexicon:
        before = snapshot(lexicon)
        lexicon.ingest(text)
        again = built.database.run("build")
        compare(before, snapshot(lexicon))
    say("first build, and rebuild", built.build, again, f"{again.seconds / built.build.seconds:.2f} of its time")
