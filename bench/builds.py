"""The build: from raw text beside spaCy alone, and as the corpus grows."""

from pathlib import Path

import polars as pl

from bench.harness import Bench, python, say, text_of
from bench.text import SPACY
from lexdb.base import downloads

SENTENCES, PEER_SHARE = 80_000, 10
COPIES = 5


def whole(bench: Bench) -> None:
    """2M tokens of the finance corpus's text, ten sentences to a paragraph. spaCy is timed on every tenth."""
    lines = (line for path in sorted((bench.data / "corpora/finance").iterdir()) for line in text_of(path).splitlines())
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")][:SENTENCES]
    paragraphs = [" ".join(sentences[n : n + 10]) + "\n\n" for n in range(0, SENTENCES, 10)]
    for name, own in (("all", paragraphs), ("some", paragraphs[::PEER_SHARE]), ("none", [])):
        (bench.scratch / f"{name}.txt").write_text("".join(own))
    some, none = (python(SPACY, downloads.parser_model(), bench.scratch / f"{name}.txt") for name in ("some", "none"))
    peer, database = none.seconds + PEER_SHARE * (some.seconds - none.seconds), bench.database("whole")
    ingest, build = database.run("ingest", bench.scratch / "all.txt"), database.run("build")
    say("stock nlp.pipe", f"{peer:.0f} s", f"{database.tokens() / peer:,.0f} tokens/s")
    say(
        "lexdb ingest",
        ingest,
        f"{database.tokens() / ingest.seconds:,.0f} tokens/s",
        f"{peer / ingest.seconds:.2f} times as fast",
    )
    say("and build", build, f"together {peer / (ingest.seconds + build.seconds):.2f} times as fast")


def varied(part: Path, shift: int, path: Path, sentences: int | None = None) -> Path:
    """The same trees, with each noun and name replaced by the one `shift` places rarer among those of its tag."""
    lines = pl.Series("line", "\n\n".join(text_of(part).split("\n\n")[:sentences]).splitlines()).to_frame()
    columns = lines.select(pl.col("line").str.split_exact("\t", 9)).unnest("line")
    word = ["field_1", "field_2", "field_4"]
    nouns = (
        columns.filter(pl.col("field_4").str.starts_with("NN")).group_by(word).len().sort("len", *word, descending=True)
    )
    nouns = nouns.select(*word, pl.col(word[:2]).shift(-shift).over("field_4").name.prefix("new_"))
    columns = columns.join(nouns, word, "left", maintain_order="left")
    columns = columns.with_columns(pl.coalesce(f"new_{name}", name).alias(name) for name in word[:2])
    written = columns.select(pl.concat_str(pl.col("^field.*$"), separator="\t", ignore_nulls=True)).to_series()
    path.write_text(written.str.join("\n").item() + "\n\n")
    return path


def scaling(bench: Bench) -> None:
    small, large = bench.built("part"), bench.built("general")
    size = large.database.number("select pg_database_size(current_database())")
    say("an eighth of general", small.build)
    say("all of it", large.build, f"{large.build.megabytes / small.build.megabytes:.2f} times the memory")
    say("database bytes a token", f"{large.stored_bytes / large.tokens:.0f}", f"built {size / large.tokens:.0f}")
    large.database.run("ingest", varied(bench.parts[0], 1, bench.scratch / "more.conllu", 9200))
    again = large.database.run("build")
    say("again with 1% more", again, f"{again.seconds / large.build.seconds:.2f} of the time")


def huge(bench: Bench) -> None:
    """The general corpus, and four varied copies."""
    database = bench.database("huge")
    for shift in range(COPIES):
        paths = [varied(part, shift, bench.scratch / f"{shift}-{n}.conllu") for n, part in enumerate(bench.parts)]
        say(f"ingest, copy {shift + 1}", database.run("ingest", *paths))
        for path in paths:
            path.unlink()
    say(f"build on {database.tokens():,} tokens", database.run("build"))
