"""`lexdb ingest`: checks the files, shares the work out, and commits the results in order."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psycopg

from lexdb import settings
from lexdb.errors import InputError, LexdbError, Problem, printable
from lexdb.ingest.chunks import Chunk, chunks
from lexdb.ingest.extract import Extract, extract
from lexdb.ingest.load import FIGURES, Load
from lexdb.ingest.workers import workers
from lexdb.readers import formats, parser
from lexdb.readers.sources import STANDARD_INPUT, Source, files_in, inspect
from lexdb.results import IngestSummary
from lexdb.store import corpora, queries
from lexdb.store.connection import Connection
from lexdb.store.sender import Sender
from lexdb.waiting import result_of

Progress = Callable[[int, int], None]  # bytes done, and in all
_PROBLEMS_KEPT = 1000
_MANY_FILES = 500


@dataclass(frozen=True)
class Options:
    format: str | None = None
    jobs: int | None = None
    skip_bad: bool = False
    replace: bool = False
    add: bool = False
    scheduler: str | None = None
    model: str | None = None


def ingest(
    connection: Connection,
    corpus: str,
    paths: Iterable[str | os.PathLike[str]],
    options: Options,
    progress: Progress | None = None,
) -> IngestSummary:
    """Store every file that can be stored whole. Those that cannot are listed in the summary's `errors`."""
    if options.replace and options.add:
        raise LexdbError("--replace and --add contradict each other. Give one.")
    if options.format:
        formats.named(options.format)
    try:
        with Sender(connection) as sender, files_in(paths) as files:
            job = _Ingest(sender, corpus, options)
            sources = job.new_among(job.inspected(files, options.format), stop=True)
            done, total = 0, sum(source.size for source in sources)
            model = parser.chosen_model(options.model)
            with workers(options.jobs, options.scheduler, sources) as pool:
                work = (chunk for chunk in chunks(sources, job.fail) if chunk.opens or job.wants(chunk.sources[0]))
                for chunk, rows in pool.map(extract, work, lambda chunk: (chunk.format, chunk.pieces, model)):
                    job.store(chunk, rows)
                    done += sum(len(piece.data) for piece in chunk.pieces)
                    if progress:
                        progress(min(done, total), total)
            job.finish()
    finally:
        with suppress(psycopg.Error):
            connection.rollback()
    return job.summary()


class _Ingest:
    """Small files share a transaction for a while; a file of several chunks has one to itself."""

    def __init__(self, sender: Sender, corpus: str, options: Options) -> None:
        self._sender, self._corpus = sender, corpus
        self._options = options
        self._began = time.monotonic()
        self._load: Load | None = None
        self._unfinished = False  # the load holds part of a file
        self._figures: Counter[str] = Counter()
        self._dropped: set[Source] = set()
        self._unchanged: list[str] = []
        self._errors: list[str] = []
        self._skipped: list[Problem] = []

    def inspected(self, files: Sequence[tuple[str, Path]], format_name: str | None) -> list[Source]:
        """A large file is read through in advance only if its content could be another's."""
        sources = self._checked([partial(inspect, name, path, format_name) for name, path in files])
        openings, alone = Counter(source.opening for source in sources), self._alone()
        doubtful = [s for s in sources if not s.digest and (openings[s.opening] > 1 or not alone)]
        damaged = set(doubtful) - set(self._checked([source.read_through for source in doubtful]))
        return [source for source in sources if source not in damaged]

    def _checked(self, checks: Sequence[Callable[[], Source]]) -> list[Source]:
        # Threads share the unpacking of large files, but only get in each other's way over many small ones.
        sources, threads = [], ThreadPoolExecutor(settings.cores() if len(checks) < _MANY_FILES else 1)
        try:
            for check in [threads.submit(check) for check in checks]:
                try:
                    sources.append(result_of(check))
                except InputError as error:
                    self._errors.append(str(error))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        return sources

    def _alone(self) -> bool:
        """Whether the corpus holds nothing but what this ingest has stored."""
        stored = queries.run(self._sender.connection, "corpus.source_count", name=self._corpus)
        return bool(stored[0]["count"] == self._figures["files"])

    def new_among(self, sources: Sequence[Source], stop: bool = False) -> list[Source]:
        """The sources whose content the corpus lacks. Asked again under the lock, since others may be ingesting."""
        corpus = corpora.find(self._sender.connection, self._corpus)
        if not all(source.digest for source in sources) and not self._alone():
            sources = [source.read_through() for source in sources]
        paths, digests = [source.stored_path for source in sources], [source.digest for source in sources]
        known = queries.run(
            self._sender.connection, "corpus.known", corpus=corpus and corpus.id, paths=paths, digests=digests
        )
        known_paths = {row["path"] for row in known} - {STANDARD_INPUT}
        # Content that is about to be replaced is not there to stay.
        pairs = set(zip(paths, digests, strict=True))
        renewed = known_paths & set(paths) if self._options.replace else set()
        known_digests = {r["digest"] for r in known if r["path"] not in renewed or (r["path"], r["digest"]) in pairs}
        new = []
        for source, path in zip(sources, paths, strict=True):
            if source.digest in known_digests:
                self._unchanged.append(source.name)
                self._dropped.add(source)
            elif path in known_paths and not (self._options.replace or self._options.add):
                error = InputError(
                    f"{printable(source.name)} was ingested before, with other content. "
                    "Pass --replace to store this in its place, or --add to keep both."
                )
                if stop:
                    raise error
                self.fail(source, error)
            else:
                known_digests |= {source.digest} - {None}
                new.append(source)
        return new

    def wants(self, source: Source) -> bool:
        return source not in self._dropped

    def fail(self, source: Source, error: InputError) -> None:
        self._errors.append(str(error))
        self._dropped.add(source)

    def store(self, chunk: Chunk, rows: Extract) -> None:
        sound = self._sound(chunk, rows)
        if self._load and self._unfinished and (chunk.opens or not sound):
            self._load.abandon()
            self._load, self._unfinished = None, False
        if not sound:
            return
        if chunk.opens:
            if not chunk.closes:
                self._commit()
            self._load = self._load or Load(self._sender, self._corpus)
            self._load.admit(self.new_among(sound), self._options.replace)
        if self._load:
            self._load.write(chunk.sources, rows)
            self._unfinished = not chunk.closes
            # Commit often at first, then less often: each load adds a row to every count that it touches.
            now = time.monotonic()
            patience = min(max(2.0, (now - self._began) / 10), 60.0)
            if chunk.closes and (not chunk.opens or now - self._load.began > patience):
                self._commit()

    def _sound(self, chunk: Chunk, rows: Extract) -> list[Source]:
        """The chunk's sources that can go on being stored."""
        for part, line, text, cause in rows.faults.select("part", "line", "text", "cause").rows():
            source = chunk.sources[part]
            if source in self._dropped:
                continue
            problem = Problem(source.name, line, text, cause)
            if not self._options.skip_bad:
                self.fail(
                    source,
                    InputError(f"{problem}\nNothing of this file was stored. Mend it, or pass --skip-bad."),
                )
            elif len(self._skipped) < _PROBLEMS_KEPT:
                self._skipped.append(problem)
        if chunk.opens and chunk.closes:
            filled = set(rows.sentences["part"])
            for source in (source for part, source in enumerate(chunk.sources) if part not in filled):
                self.fail(
                    source,
                    InputError(f"{printable(source.name)} holds no sentences as {chunk.format}. Check the file."),
                )
        return [source for source in chunk.sources if source not in self._dropped]

    def _commit(self) -> None:
        if self._load:
            self._figures.update(self._load.figures(), files=len(self._load.sources), repeats=self._load.commit())
            self._load = None

    def finish(self) -> None:
        if self._load and self._unfinished:
            self._load.abandon()
        else:
            self._commit()
        if self._figures["uses"] > queries.run(self._sender.connection, "corpus.analysed_uses")[0]["count"] / 4:
            queries.run(self._sender.connection, "corpus.analyse")

    def summary(self) -> IngestSummary:
        return IngestSummary(
            **{name: self._figures[name] for name in ("files", "repeats", *FIGURES)},
            seconds=time.monotonic() - self._began,
            unchanged=tuple(self._unchanged),
            problems=tuple(self._skipped),
            errors=tuple(self._errors),
        )
