"""Typing from Python: many short strings, a folder beside spaCy alone, and memory as the input grows."""

import time
from collections.abc import Iterable

import lexdb
from bench.harness import Bench, python, say, text_of
from bench.text import SPACY
from lexdb.base import downloads

STRINGS = 10_000
_FOLDER = "import sys, lexdb\nfor _ in lexdb.load().type_files(sys.argv[1]): pass"
_STREAM = """
import itertools, sys, lexdb
for _ in lexdb.load().events(itertools.islice(open(sys.argv[1], encoding="utf-8"), int(sys.argv[2]))): pass
"""


def _processor_seconds(results: Iterable[object]) -> float:
    began = time.process_time()
    for _ in results:
        pass
    return time.process_time() - began


def strings(bench: Bench) -> None:
    """The finance corpus's first sentences: each by itself, and as one file of ten to a paragraph."""
    lines = text_of(next((bench.data / "corpora/finance").glob("*1996*"))).splitlines()
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")][:STRINGS]
    long, short = bench.scratch / "long.txt", bench.scratch / "short.txt"
    long.write_text("".join(" ".join(sentences[n : n + 10]) + "\n\n" for n in range(0, STRINGS, 10)))
    short.write_text("\n".join(sentences))
    lexicon = lexdb.load()
    lexicon.type_text(sentences[0])
    apart, together = (
        _processor_seconds(lexicon.type_text(sentences)),
        _processor_seconds(lexicon.type_files(long, jobs=1)),
    )
    say(f"{STRINGS:,} strings", f"{apart:.1f} CPU s", f"one file {together:.1f}", f"{together / apart:.2f} of its rate")
    small, large = (python(_STREAM, short, count).megabytes for count in (STRINGS // 10, STRINGS))
    say("events of ten times the strings", f"{small:.0f} MB, then {large:.0f} MB")


def folder(bench: Bench) -> None:
    peer = python(SPACY, downloads.parser_model(), *bench.articles)
    own = python(_FOLDER, bench.articles[0].parent)
    say("typing the articles", own, f"stock nlp.pipe {peer}", f"{peer.seconds / own.seconds:.2f} times as fast")
