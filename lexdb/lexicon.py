"""The Python API. Heavy libraries are imported by the methods that need them."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from lexdb.base import results
from lexdb.base.errors import InputError, printable
from lexdb.base.events import COLUMNS, Event
from lexdb.base.frames import Rows, Stream
from lexdb.base.results import Row
from lexdb.editing import Editing
from lexdb.lookup import event_query, free_sql
from lexdb.lookup.session import DEFAULT_CORPUS, FileSession, Session
from lexdb.questions import Questions
from lexdb.store import queries, runs
from lexdb.store.connection import explained
from lexdb.store.database import Database

if TYPE_CHECKING:
    from lexdb.evaluation.suite import Evaluation
    from lexdb.semtyping.sources import ModelSource

__all__ = ["DEFAULT_CORPUS", "Database", "IngestError", "Lexicon", "connect", "explained", "load"]

StrPath = str | os.PathLike[str]
_ERRORS_SHOWN = 10

log = logging.getLogger(__name__)


def _flat(paths: Iterable[StrPath | Iterable[StrPath]]) -> list[StrPath]:
    return [path for given in paths for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def _explaining(items: Iterable[Any]) -> Iterator[Any]:
    with explained():
        yield from items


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


def load(path: StrPath | None = None) -> "Lexicon":
    """An exported lexicon, or else the bundled one, to type text and find events with no database."""
    lexicon = Lexicon(FileSession(None if path is None else Path(path)))
    lexicon._source()
    return lexicon


class Lexicon(Questions, Editing):
    """Whatever a user can put right is raised as a `LexdbError`. Use each Lexicon from one thread."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._file: ModelSource | None = None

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

    # Corpora

    @explained()
    def ingest(
        self,
        *paths: Any,
        texts: Any = None,
        id_column: str | None = None,
        format: str | None = None,
        jobs: int | None = None,
        skip_bad: bool = False,
        replace: bool = False,
        add: bool = False,
        scheduler: str | None = None,
        model: str | None = None,
        text_column: str | None = None,
        metadata: StrPath | None = None,
        count_repeats: bool = False,
        progress: Callable[[int, int], None] | None = None,
    ) -> results.IngestSummary:
        """Store files and folders, or texts as `type_text` takes them. A string by itself is a path.

        So are the strings of a list, if they name files or look like names. `texts` are never taken for paths.
        `progress` is told the bytes done and in all.
        """
        from lexdb.ingest.pipeline import Options, ingest
        from lexdb.ingest.spool import as_files

        options = Options(format, jobs, skip_bad, replace, add, scheduler, model, text_column, metadata, count_repeats)
        with as_files(paths, texts, text_column or "text", id_column) as files:
            summary = ingest(self._session.connection, self.corpus, files, options, progress)
        if summary.errors:
            raise IngestError(summary)
        return summary

    @explained()
    def reanalyse(self) -> int:
        """Apply the current grammar to the stored parses. Returns the number of verb uses."""
        from lexdb.ingest.reanalyse import reanalyse

        return reanalyse(self._session.connection, self.corpus)

    @explained()
    def subset(self, name: str, *where: str | Iterable[str]) -> int:
        """Make the corpus `name` of the documents that meet conditions such as "year=1990..1999". Returns how many."""
        from lexdb.ingest.subset import subset

        return subset(self._session.connection, self.corpus, name, list(map(str, _flat(where))))

    @explained()
    def corpora(self) -> list[Row]:
        """Every corpus of the database, with its size and state."""
        return queries.run(self._session.connection, "corpus.all")

    def sources(self, *names: str) -> list[Row]:
        """This corpus's files; or those with these paths or ids, or in these folders."""
        from lexdb.store.removal import sources_named

        with self._session.reading() as scope:
            return sources_named(scope.connection, scope.corpus, names)

    @explained()
    def remove(self, *, sources: Sequence[str] | None = None) -> None:
        """Remove this corpus with its runs, or only some `sources` with their counts."""
        from lexdb.store.removal import remove

        remove(self._session.connection, self.corpus, [sources] if isinstance(sources, str) else sources)

    # Runs

    @explained()
    def build(
        self, *, background: bool = False, seed: int = 0, scheduler: str | None = None
    ) -> tuple[results.Run, ...]:
        """Find head classes, verb classes, types and patterns. `background` smooths even a large corpus."""
        from lexdb.induction.jobs import build

        return tuple(build(self._session.connection, self.corpus, seed, background, scheduler))

    @explained()
    def _cluster(self, kind: str, seed: int, use: bool, **options: Any) -> results.Run:
        from lexdb.induction.jobs import perform

        return perform(self._session.connection, self.corpus, seed, lambda jobs: [getattr(jobs, kind)(**options)], use)[
            0
        ]

    def cluster_heads(self, *, seed: int = 0, **options: int | None) -> results.Run:
        """Classes of the commonest heads. The options are `heads`, `classes`, `head_frequency` and `head_verbs`."""
        return self._cluster("heads", seed, True, **options)

    def cluster_verbs(
        self, verbs: StrPath | Sequence[str] | None = None, *, seed: int = 0, use: bool = False, **options: Any
    ) -> results.Run:
        """Classes of all verbs, or of a list or file of them, with the options of `lexdb cluster verbs`."""
        use = use or not (verbs or options.get("features") or options.get("method"))
        return self._cluster("verbs", seed, use, wanted=verbs, **options)

    def cluster_slots(self, *, seed: int = 0, use: bool = False, **options: Any) -> results.Run:
        """Types and patterns, with the options of `lexdb cluster slots`."""
        return self._cluster("slots", seed, use or not options.get("method"), **options)

    def runs(self) -> list[Row]:
        with self._session.reading() as scope:
            return queries.run(scope.connection, "runs.all", corpus=scope.corpus.id)

    def run(self, number: int) -> Row:
        """A run's settings and summary."""
        with self._session.reading() as scope:
            return runs.numbered(scope.connection, scope.corpus, number)

    @property
    def evaluate(self) -> "Evaluation":
        """Scores against gold data, as in `lexicon.evaluate.verbs("levin.tsv")`."""
        from lexdb.evaluation.suite import Evaluation

        return Evaluation(self._session)

    # New text

    def _source(self) -> "ModelSource":
        from lexdb.semtyping.sources import Bundled, Stored, opened

        if isinstance(self._session, FileSession):
            self._file = self._file or (opened(path) if (path := self._session.path) else Bundled())
            return self._file
        if self.corpus == DEFAULT_CORPUS and self._session.is_empty():
            log.warning(
                "The default corpus is empty, so the bundled lexicon is used. "
                "For your own domain's types, ingest and build."
            )
            return Bundled()
        scope = self._session.scope()
        classes = runs.current(scope.connection, scope.corpus, "verbs")
        return Stored(scope.connection, scope.run("slots"), classes["id"] if classes else None)

    def type_text(
        self, text: Any, *, model: str | None = None, text_column: str = "text", id_column: str | None = None
    ) -> Rows[results.TypedArgument] | Stream[results.TypedArgument]:
        """The typed arguments of a string or a spaCy Doc, as a list. Offsets are indexes into the text.

        Or a stream of those of many: strings, (text, metadata) pairs, Docs, or a frame. `document` says whose each is.
        """
        from lexdb.readers import memory
        from lexdb.semtyping.passages import typed_arguments

        if isinstance(text, str) or memory.is_doc(text):
            return results.TypedText(self.passage(text, model=model))
        reads = memory.read_records(memory.records(text, text_column, id_column), model)
        source = cache(self._source)
        return Stream(
            _explaining(own for read in reads for own in typed_arguments(read, source())), results.TYPED_FIELDS
        )

    @explained()
    def passage(self, text: Any, *, model: str | None = None) -> results.Passage:
        """One text with its arguments, as the writers of HTML and brat take it."""
        from lexdb.readers.memory import read_records, records
        from lexdb.semtyping.passages import typed_passages

        source = self._source()
        return next(typed_passages(next(read_records(records(text), model)), source))

    @explained()
    def events(
        self,
        texts: Any = None,
        *,
        files: StrPath | Iterable[StrPath] | None = None,
        format: str | None = None,
        jobs: int | None = None,
        model: str | None = None,
        text_column: str | None = None,
        id_column: str | None = None,
        **conditions: Any,
    ) -> Rows[Event] | Stream[Event]:
        """Who did what to whom: in `texts`, as `type_text` takes them; in `files`; or else in the stored corpus.

        The conditions are `verb`, `verb_class`, `sense`, `types` and `heads` (by slot, as in `{"obj": "Company"}`),
        and the flags `negated`, `modal`, `embedded` and `nominal`. One text gives a list, and all else a stream.
        """
        from lexdb.readers import batches, memory
        from lexdb.semtyping.events import events_of

        if isinstance(texts, os.PathLike) and files is None:
            texts, files = None, texts
        if texts is not None and files is not None:
            raise InputError("events was given both texts and files. Give one.")
        source = cache(self._source)
        query = event_query.query_of(lambda name: source().table(name), **conditions)
        if files is not None:
            reads = batches.read_files(_flat([files]), format, model, jobs, text_column=text_column)
        elif texts is not None:
            reads = memory.read_records(memory.records(texts, text_column or "text", id_column), model)
        else:
            return Stream(_explaining(event_query.stored_events(self._session.scope(), query)), COLUMNS)
        found = filter(query.admits, (event for read in reads for event in events_of(read, source(), query.verbs)))
        return (
            Rows(found, COLUMNS)
            if isinstance(texts, str) or memory.is_doc(texts)
            else Stream(_explaining(found), COLUMNS)
        )

    def type_files(self, *paths: StrPath | Iterable[StrPath], **reading: Any) -> Iterator[results.Passage]:
        """Type files of text or parser output, piece by piece. The options for reading are those of `ingest`."""
        from lexdb.readers.batches import read_files
        from lexdb.semtyping.passages import typed_passages

        with explained():
            source = self._source()
            for read in read_files(_flat(paths), **reading):
                yield from typed_passages(read, source)

    def parse(self, *paths: StrPath | Iterable[StrPath], typed: bool = False, **reading: Any) -> Iterator[str]:
        """Raw text as CoNLL-U. If `typed`, any input, with its arguments' types in MISC."""
        from lexdb.export import conllu
        from lexdb.readers.batches import read_files
        from lexdb.readers.formats import FORMATS
        from lexdb.semtyping.passages import typed_passages

        with explained():
            source = self._source() if typed else None
            for read in read_files(_flat(paths), **reading):
                if source:
                    yield from (conllu.typed(read, *part) for part in enumerate(typed_passages(read, source)))
                elif FORMATS[read.format].raw:
                    yield conllu.parsed(read)
                else:
                    raise InputError(
                        f"{printable(read.names[0])} is parsed already, as {read.format}. Give it to lexdb ingest."
                    )

    def extract(
        self, *paths: StrPath | Iterable[StrPath], format: str | None = None, text_column: str | None = None
    ) -> Iterator[str]:
        """The text of documents, piece by piece. Their offsets count in it."""
        from lexdb.readers.batches import extracted

        with explained():
            yield from extracted(_flat(paths), format, text_column)

    # SQL

    def sql(self, query: str, parameters: free_sql.Values = None) -> Rows[Row]:
        """The rows of a read-only query. The views show this corpus, unless the query uses their `corpus` column.

        `parameters` are a list for the query's `%s`, or a dictionary for its `%(name)s`.
        """
        with self.select(query, parameters) as (columns, rows):
            return Rows(rows, columns)

    @contextmanager
    def select(self, query: str, parameters: free_sql.Values = None) -> Iterator[tuple[list[str], Iterator[Row]]]:
        """The same as columns and a stream of rows, for results too large to hold."""
        with explained(), free_sql.select(self._session, query, parameters) as found:
            yield found

    def views(self) -> dict[str, list[str]]:
        """The columns of each view."""
        with self._session.reading() as scope:
            return {row["name"]: row["columns"] for row in scope.ask("views")}
