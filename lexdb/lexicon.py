"""The Python API. Heavy libraries are imported by the methods that need them."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from lexdb import results
from lexdb.errors import InputError
from lexdb.lookup import free_sql, reverse, verbs
from lexdb.lookup.scope import Scope
from lexdb.session import DEFAULT_CORPUS, Session
from lexdb.store.connection import explained, snapshot

StrPath = str | os.PathLike[str]
_ERRORS_SHOWN = 10


class IngestError(InputError):
    """Some files could not be stored. The others were, and `summary` counts them."""

    def __init__(self, summary: results.IngestSummary) -> None:
        more = len(summary.errors) - _ERRORS_SHOWN
        super().__init__("\n".join([*summary.errors[:_ERRORS_SHOWN], *[f"...and {more} more files."] * (more > 0)]))
        self.summary = summary


def connect(url: str | None = None, corpus: str = DEFAULT_CORPUS) -> "Lexicon":
    """The lexicon of one corpus, at `url`, else at LEXDB_URL, else in the embedded database."""
    session = Session(url, corpus)
    if session.url:
        with explained():
            _ = session.connection
    return Lexicon(session)


class Lexicon:
    """Whatever a user can put right is raised as a `LexdbError`. Use each Lexicon from one thread."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def __repr__(self) -> str:
        return f"<Lexicon {self.corpus!r}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def corpus(self) -> str:
        return self._session.corpus

    def close(self) -> None:
        self._session.close()

    @contextmanager
    def _reading(self) -> Iterator[Scope]:
        with explained(), snapshot(self._session.connection):
            yield self._session.scope()

    @explained()
    def ingest(
        self,
        *paths: StrPath | Iterable[StrPath],
        format: str | None = None,
        jobs: int | None = None,
        skip_bad: bool = False,
        replace: bool = False,
        add: bool = False,
        scheduler: str | None = None,
        model: str | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> results.IngestSummary:
        """Store files and folders of text or parser output. `progress` is told the bytes done and in all."""
        from lexdb.ingest.pipeline import Options, ingest

        flat = [path for given in paths for path in ([given] if isinstance(given, str | os.PathLike) else given)]
        options = Options(format, jobs, skip_bad, replace, add, scheduler, model)
        summary = ingest(self._session.connection, self.corpus, flat, options, progress)
        if summary.errors:
            raise IngestError(summary)
        return summary

    @explained()
    def build(self, *, background: bool = False, seed: int = 0) -> tuple[results.Run, ...]:
        """Find head classes, verb classes, types and patterns. `background` smooths a small corpus."""
        from lexdb.induction.jobs import build

        return tuple(build(self._session.connection, self.corpus, seed, background))

    @explained()
    def type_text(self, text: str, *, model: str | None = None) -> list[results.TypedArgument]:
        """The typed arguments of raw text. Offsets are indexes into `text`."""
        from lexdb.ingest.batches import read_string
        from lexdb.semtyping.passages import typed_passages

        lexicon = self._session.typing_lexicon()
        return [found for passage in typed_passages(read_string(text, model), lexicon) for found in passage.arguments]

    @explained()
    def fit(self, verb: str, slot: str, noun: str) -> float | None:
        """log2 of P(noun | verb, slot) / P(noun), seen together or not. None if the corpus lacks the noun."""
        from lexdb.semtyping.lexicons import Stored

        with self._reading() as scope:
            return Stored(scope.connection, scope.run("slots")).fit(scope.entry(verb)["verb"], slot, scope.head(noun))

    def verb(self, verb: str, *, fillers: int = 10) -> results.Verb:
        """A verb's patterns, frames, fillers, class and neighbours. "Bought" and "give up" will do."""
        with self._reading() as scope:
            return verbs.profile(scope, verb, fillers)

    def examples(
        self,
        verb: str,
        *,
        frame: str | int | None = None,
        slot: str | None = None,
        head: str | None = None,
        pattern: int | None = None,
        limit: int = 10,
    ) -> tuple[results.Example, ...]:
        """The sentences behind a count, clearest first. `pattern` is a pattern_id, or its place among the verb's."""
        with self._reading() as scope:
            return verbs.examples(scope, verb, frame, slot, head, pattern, limit)

    def compare(
        self, verb: str, other: str | None = None, *, corpus: str | None = None, limit: int = 15
    ) -> tuple[results.Difference, ...]:
        """How a verb differs from an `other`, or from itself in another `corpus`, by log-likelihood."""
        with self._reading() as scope:
            return verbs.compare(scope, verb, self._session.scope(corpus), other or verb, limit)

    def similar(self, word: str, *, kind: str | None = None) -> tuple[results.Neighbour, ...]:
        """The nearest verbs and nouns, or only those of one `kind`: "verb" or "noun"."""
        with self._reading() as scope:
            return reverse.similar(scope, word, kind)

    def search(
        self,
        noun: str | None = None,
        *,
        type: str | int | None = None,
        frame: str | int | None = None,
        slot: str | None = None,
        limit: int = 25,
    ) -> tuple[results.Match, ...]:
        """The verbs that take a noun or a type, in any slot or in one, or that take a frame."""
        with self._reading() as scope:
            return reverse.search(scope, noun, type, frame, slot, limit)

    def types(self) -> tuple[results.SemanticType, ...]:
        with self._reading() as scope:
            return scope.types()

    def classes(self) -> tuple[results.VerbClass, ...]:
        with self._reading() as scope:
            scope.run("verbs")
            return scope.records(results.VerbClass, "classes", lemma=None, number=None)

    @explained()
    def rename_type(self, type: str | int, name: str) -> None:
        """The name follows its type through later builds."""
        from lexdb.semtyping.renaming import rename

        rename(self._session.scope(), type, name)

    @explained()
    def sql(self, query: str) -> list[dict[str, Any]]:
        """The rows of a read-only query. The views show this corpus, unless the query uses their `corpus` column."""
        with free_sql.select(self._session, query) as (_, rows):
            return list(rows)

    @explained()
    def export(self, path: StrPath, *, force: bool = False) -> None:
        """Write the lexicon, without its sentences, as one file. Only `force` replaces a file of another kind."""
        from lexdb.export.transfer import export_lexicon

        export_lexicon(self._session.connection, self.corpus, Path(path), force)

    @explained()
    def import_file(self, path: StrPath) -> None:
        """Create this corpus from an exported lexicon."""
        from lexdb.export.transfer import import_lexicon

        import_lexicon(self._session.connection, self.corpus, Path(path))
