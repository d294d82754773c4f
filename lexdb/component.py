"""lexdb as a spaCy component: `nlp.add_pipe("lexdb")`, after the parser. It needs no database.

What it sets is plain data, so that a Doc can go into a DocBin or come back from another process.

`n_process` forks. A fork has none of the threads that Polars started in its parent, and would wait for them for ever.
So such a process hands its Docs to a fresh one, which runs this module and ends when its input does.
"""

import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin, Token
from spacy.util import minibatch
from spacy.vocab import Vocab

from lexdb.base.errors import LexdbError
from lexdb.base.frames import plain
from lexdb.base.results import Row
from lexdb.lexicon import Lexicon, load

_SAVED = "lexicon.lexdb"

Doc.set_extension("lexdb_events", default=None, force=True)
Token.set_extension("lexdb_type", default=None, force=True)
Token.set_extension("lexdb_confidence", default=None, force=True)


class _Process:
    lacks_threads = False
    helper: "subprocess.Popen[bytes] | None" = None


def _forked() -> None:
    _Process.lacks_threads, _Process.helper = "polars" in sys.modules, None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forked)


def _from_helper(path: str | None, docs: list[Doc]) -> list[Row]:
    if _Process.helper is None:
        command = [sys.executable, "-P", "-c", f"import {__name__} as own; own._help()"]
        _Process.helper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert _Process.helper.stdin and _Process.helper.stdout
    try:
        pickle.dump((path, DocBin(docs=docs).to_bytes()), _Process.helper.stdin)
        _Process.helper.stdin.flush()
        answer = pickle.load(_Process.helper.stdout)
    except (EOFError, BrokenPipeError) as error:
        raise LexdbError(
            "A worker of the lexdb component ended, perhaps for want of memory. Lower n_process."
        ) from error
    if isinstance(answer, str):
        raise LexdbError(answer)
    return answer


def _help() -> None:
    answers, sys.stdout, opened = sys.stdout.buffer, sys.stderr, cache(load)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        path, docs = pickle.load(sys.stdin.buffer)
        try:
            pickle.dump(list(map(plain, opened(path).events(DocBin().from_bytes(docs).get_docs(Vocab())))), answers)
        except LexdbError as error:
            pickle.dump(str(error), answers)
        answers.flush()


class Component:
    def __init__(self, lexicon: str | None) -> None:
        self._path = lexicon
        self._opened: Lexicon | None = None  # on first use: a saved pipeline brings its own copy of the file

    def __getstate__(self) -> dict[str, Any]:
        return {"_path": self._path, "_opened": None}

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def _events(self, docs: list[Doc]) -> list[Row]:
        if _Process.lacks_threads:
            return _from_helper(self._path, docs)
        self._opened = self._opened or load(self._path)
        return list(map(plain, self._opened.events(docs)))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            if not all(doc.has_annotation("DEP") for doc in batch):
                raise LexdbError("The lexdb component needs a dependency parse. Add it after the pipeline's parser.")
            for doc in batch:
                doc._.lexdb_events = []
            for event in self._events(batch):
                doc = batch[int(event["document"])]
                doc._.lexdb_events.append(event | {"document": None})
                for own in event["arguments"]:
                    token = doc.char_span(own["start"], own["end"], alignment_mode="expand")[0]
                    if own["type"] and (token._.lexdb_confidence or -1) < (own["confidence"] or 0):
                        token._.lexdb_type, token._.lexdb_confidence = own["type"], own["confidence"]
            yield from batch

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        saved = Path(path, _SAVED)
        if self._path is None:
            saved.unlink(missing_ok=True)
        elif saved.resolve() != Path(self._path).resolve():
            shutil.copyfile(self._path, saved)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        if (saved := Path(path, _SAVED)).exists():
            self._path, self._opened = str(saved.resolve()), None
        return self


@Language.factory(
    "lexdb",
    default_config={"lexicon": None},
    requires=["token.dep", "token.tag"],
    assigns=["doc._.lexdb_events", "token._.lexdb_type", "token._.lexdb_confidence"],
)
def make_component(nlp: Language, name: str, lexicon: str | None) -> Component:
    """`lexicon` is a file made by `lexdb export`; by default, the bundled one."""
    return Component(lexicon)
