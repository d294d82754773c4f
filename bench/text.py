"""Raw text, beside spaCy alone."""

from functools import partial

from bench.harness import Bench, in_turns, python, say, text_of
from lexdb import readers
from lexdb.base import downloads
from lexdb.documents.paragraphs import paragraphs
from lexdb.readers.batch import Piece

SPACY = """
import sys, spacy
nlp = spacy.load(sys.argv[1])
for doc in nlp.pipe(line.strip() for path in sys.argv[2:] for line in open(path, encoding="utf-8") if line.strip()):
    pass
"""
SENTENCES = 25_000


def parsing(bench: Bench) -> None:
    """The finance corpus's own text, ten sentences to a paragraph."""
    lines = text_of(next((bench.data / "corpora/finance").glob("*1996*"))).splitlines()
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")][:SENTENCES]
    (path := bench.scratch / "raw.txt").write_text(
        "".join(" ".join(sentences[n : n + 10]) + "\n\n" for n in range(0, len(sentences), 10))
    )
    database, peer = bench.database("raw"), python(SPACY, downloads.parser_model(), path)
    spent = {command: database.run(command, path) for command in ("parse", "ingest")}
    say("stock nlp.pipe", f"{database.tokens() / peer.seconds:,.0f} tokens/s", peer)
    for command, own in spent.items():
        say(
            f"lexdb {command}",
            f"{database.tokens() / own.seconds:,.0f} tokens/s",
            own,
            f"{peer.seconds / own.seconds:.2f} times as fast",
        )
    _compare_parses("\n\n".join(map(text_of, bench.articles[100:150])))


def _compare_parses(text: str) -> None:
    import spacy

    batch = readers.read("text", [Piece(text.encode())])
    ours = batch.tokens.select("lemma", "tag", "upos", batch.edges["head"], batch.edges["label"], "entity").rows()
    theirs = [
        (
            t.lemma_,
            t.tag_,
            t.pos_,
            (t.head.i - t.sent.start + 1) * (t.head != t),
            t.dep_,
            f"{t.ent_iob_}-{t.ent_type_}" if t.ent_type else None,
        )
        for doc in spacy.load(downloads.parser_model()).pipe(unit.text for unit in paragraphs(text))
        for t in doc
    ]
    say(
        "tokens parsed differently",
        f"{sum(a != b for a, b in zip(ours, theirs, strict=True))} of {len(ours):,}",
    )


def typing(bench: Bench) -> None:
    for article in bench.articles[150:152]:
        bare = partial(python, SPACY, downloads.parser_model(), article)
        typed = partial(bench.built("finance").database.run, "type-text", article)
        peer, own = in_turns([[bare], [typed]], 7)
        say(
            f"type-text {article.name}",
            f"{own:.2f} s, {typed().megabytes:.0f} MB",
            f"spaCy alone {peer:.2f} s, {bare().megabytes:.0f} MB",
            f"{own / peer:.2f} of its time",
        )
