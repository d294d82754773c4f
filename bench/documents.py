"""Saved documents: whether JATS gives the arguments of its plain text, and what extraction and cleaning cost."""

import time
from collections import Counter
from pathlib import Path

from lxml import etree

from bench.harness import Bench, say, text_of
from lexdb import grammar, readers
from lexdb.documents.paragraphs import paragraphs
from lexdb.documents.respelling import respelt
from lexdb.readers.batch import Piece
from lexdb.readers.batches import extracted


def _arguments(text: str) -> Counter[tuple[str, ...]]:
    analysis = grammar.analyse(readers.read("text", [Piece(text.encode())]))
    return Counter(analysis.arguments.join(analysis.uses, "word").select("verb", "slot", "head").rows())


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _body(plain: str, article: Path) -> str:
    """The lines that open as something in the title, abstract, body or figures does."""
    parts = etree.parse(article).xpath("//article-meta/title-group | //abstract | //body | //fig")
    within = _letters("".join(text for part in parts for text in part.itertext()))
    return "\n\n".join(line for line in plain.splitlines() if _letters(line)[:40] in within)


def agreement(bench: Bench) -> None:
    shared = tagged = plain = 0
    for article in sorted((bench.data / "documents").glob("*.nxml")):
        own = _arguments("".join(extracted([article])))
        other = _arguments(_body(text_of(bench.data / f"corpora/biomedical/{article.stem}.txt"), article))
        shared, tagged, plain = shared + (own & other).total(), tagged + own.total(), plain + other.total()
    say(
        "arguments that both give", f"{shared / tagged:.1%} of {tagged:,} in JATS", f"{shared / plain:.1%} of {plain:,}"
    )


def overhead(bench: Bench) -> None:
    """Against the processor time of parsing and analysing the same prose, without storing it."""
    folder = bench.data / "documents"
    kinds = {"text": bench.articles[:30]} | {
        kind: sorted(folder.glob(f"*.{kind}"))[:3] for kind in ("html", "nxml", "pdf")
    }
    _arguments("".join(extracted([paths[0] for paths in kinds.values()]))[:2000])  # loads every library
    for kind, paths in kinds.items():
        began = time.process_time()
        text = "\n\n".join(extracted(paths))
        read = time.process_time()
        for unit in paragraphs(text):
            respelt(unit.text)
        cleaned = time.process_time()
        _arguments(text)
        rest = time.process_time() - cleaned - (cleaned - read)
        say(f"extracting and cleaning {kind}", f"adds {(cleaned - began) / rest:.1%} to {rest:.1f} CPU s")
