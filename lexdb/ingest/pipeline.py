"""`lexdb ingest`: checks the files, shares the work out, and commits the results in order."""

import json
import logging
import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg

from lexdb.base import settings
from lexdb.base.errors import InputError, LexdbError, Problem, UnsuitedError, printable
from lexdb.base.results import IngestSummary
from lexdb.base.waiting import result_of
from lexdb.documents.document import as_json
from lexdb.ingest import moves
from lexdb.ingest.extract import Extract, extract
from lexdb.ingest.load import FIGURES, Load
from lexdb.readers import formats, parser
from lexdb.readers.catalogue import catalogued
from lexdb.readers.chunks import Chunk, chunks, workers_for
from lexdb.readers.sources import NOTHING_TO_READ, STANDARD_INPUT, File, Source, files_in, inspect
from lexdb.store import corpora, queries
from lexdb.store.connection import Connection
from lexdb.store.removal import remove_sources
from lexdb.store.repeats import Seen
from lexdb.store.sender import Sender

Progress = Callable[[int, int], None]  # bytes done, and in all
_PROBLEMS_KEPT = 1000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    format: str | None = None
    jobs: int | None = None
    skip_bad: bool = False
    replace: bool = False
    add: bool = False
    scheduler: str | None = None
    model: str | None = None
    text_column: str | None = None
    metadata: str | os.PathLike[str] | None = None
    count_repeats: bool = False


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
            sources = job.inspected([file for file in files if not _is_catalogue(file, options)])
            job.catalogue(sources)
            moves.follow(sender.connection, corpus, sources, options.replace)
            sources = job.new_among(sources, stop=True)
            done, total = 0, sum(source.size for source in sources)
            model = parser.chosen_model(options.model)
            with workers_for(sources, options.jobs, options.scheduler) as pool:
                work = (chunk for chunk in chunks(sources, job.fail) if chunk.opens or job.wants(chunk.sources[0]))
                for chunk, rows in pool.map(extract, work, lambda chunk: (chunk.format, chunk.pieces, model)):
                    job.store(chunk, rows)
                    done += sum(
                        source.size if chunk.opens and chunk.closes else len(piece.data)
                        for source, piece in zip(chunk.sources, chunk.pieces, strict=True)
                    )
                    if progress:
                        progress(min(done, total), total)
            job.finish()
    finally:
        with suppress(psycopg.Error):
            connection.rollback()
    return job.summary()


def _is_catalogue(file: File, options: Options) -> bool:
    return file.in_folder and options.metadata is not None and file.path.resolve() == Path(options.metadata).resolve()


class _Ingest:
    """Small files share a transaction for a while; a file of several chunks has one to itself."""

    def __init__(self, sender: Sender, corpus: str, options: Options) -> None:
        self._sender, self._corpus = sender, corpus
        self._options = options
        self._began = time.monotonic()
        self._load: Load | None = None
        self._unfinished = False  # the load holds part of a file
        self._figures: Counter[str] = Counter()
        self._stored: list[int] = []
        self._dropped: set[Source] = set()
        self._unchanged: list[Source] = []
        self._errors: list[str] = []
        self._passed_over: list[str] = []
        self._formats: Counter[str] = Counter()
        self._seen = Seen()
        self._catalogued: dict[Source, dict[str, Any]] = {}
        self._skipped: list[Problem] = []

    def inspected(self, files: Sequence[File]) -> list[Source]:
        sources, threads = [], ThreadPoolExecutor(settings.cores())
        how = self._options.format, self._options.text_column
        try:
            checks = [threads.submit(inspect, file.name, file.path, *how, file.in_folder) for file in files]
            for file, check in zip(files, checks, strict=True):
                try:
                    sources.append(result_of(check))
                except InputError as error:
                    self._report(file, error)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        return sources

    def catalogue(self, sources: Sequence[Source]) -> None:
        if self._options.metadata is not None:
            self._catalogued = catalogued(self._options.metadata, sources)

    def _metadata(self, source: Source, own: str | None = None) -> str | None:
        row = as_json(self._catalogued.get(source, {}))
        return as_json(json.loads(own or "{}") | json.loads(row)) if row else own

    def new_among(self, sources: Sequence[Source], stop: bool = False) -> list[Source]:
        """The sources whose content the corpus lacks. Asked again under the lock, since others may be ingesting."""
        corpus = corpora.find(self._sender.connection, self._corpus)
        paths, digests = [source.stored_path for source in sources], [source.digest for source in sources]
        known = queries.run(
            self._sender.connection, "corpus.known", corpus=corpus and corpus.id, paths=paths, digests=digests
        )
        known_paths = {row["path"] for row in known} - {STANDARD_INPUT}
        # Content that is about to be replaced is not there to stay.
        pairs = set(zip(paths, digests, strict=True))
        renewed = known_paths & set(paths) if self._options.replace else set()
        known_digests = {r["digest"] for r in known if r["path"] not in renewed or (r["path"], r["digest"]) in pairs}
        new, stored = [], {(row["path"], row["digest"]) for row in known}
        for source, path in zip(sources, paths, strict=True):
            changed = path in known_paths and (path, source.digest) not in stored
            if changed and not (self._options.replace or self._options.add):
                error = InputError(
                    f"{printable(source.name)} was ingested before, with other content. "
                    "Pass --replace to store this in its place, or --add to keep both."
                )
                if stop:
                    raise error
                self.fail(source, error)
            elif source.digest in known_digests:
                self._unchanged.append(source)
                self._dropped.add(source)
            else:
                known_digests.add(source.digest)
                new.append(source)
        return new

    def wants(self, source: Source) -> bool:
        return source not in self._dropped

    def fail(self, source: Source, error: InputError) -> None:
        self._report(source, error)
        self._dropped.add(source)

    def _report(self, file: File | Source, error: InputError) -> None:
        (self._passed_over if file.in_folder and isinstance(error, UnsuitedError) else self._errors).append(str(error))

    def store(self, chunk: Chunk, rows: Extract) -> None:
        sound = self._sound(chunk, rows)
        if self._load and self._unfinished and (chunk.opens or not sound):
            self._load.abandon()
            self._load, self._unfinished = None, False
        if not sound:
            return
        if chunk.opens:
            # A removal may hand its sentences' counts on to other sources, which must be whole by then.
            if not chunk.closes or (self._options.replace and self._load and self._load.replaced(sound)):
                self._commit()
            self._load = self._load or Load(self._sender, self._corpus, self._seen, self._options.count_repeats)
            metadata = {
                s: self._metadata(s, piece.metadata) for s, piece in zip(chunk.sources, chunk.pieces, strict=True)
            }
            self._load.admit(self.new_among(sound), metadata, self._options.replace)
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
            self._load.commit()
            self._figures.update(self._load.figures(), files=len(self._load.sources))
            self._formats.update(source.format.name for source in self._load.sources)
            self._stored += [progress.id for progress in self._load.sources.values()]
            self._load = None

    def finish(self) -> None:
        if self._load and self._unfinished:
            self._load.abandon()
        else:
            self._commit()
        if self._options.replace and self._unchanged:
            self._remove_outdated(self._sender.connection)
        self._describe_unchanged(self._sender.connection)
        self._figures.update(*queries.run(self._sender.connection, "corpus.repeats", sources=self._stored))
        if self._figures["uses"] > queries.run(self._sender.connection, "corpus.analysed_uses")[0]["count"] / 4:
            queries.run(self._sender.connection, "corpus.analyse")

    def _describe_unchanged(self, connection: Connection) -> None:
        """A table of metadata serves for files that were stored without it."""
        rows = [(s.digest, s.stored_path, row) for s in self._unchanged if (row := self._metadata(s))]
        if rows and (corpus := corpora.find(connection, self._corpus)):
            values = dict(zip(("digests", "paths", "metadata"), map(list, zip(*rows, strict=True)), strict=True))
            if noted := queries.run(connection, "corpus.describe", corpus=corpus.id, **values):
                log.info("Noted the metadata of %d files that were stored before.", len(noted))

    def _remove_outdated(self, connection: Connection) -> None:
        """A file that has become a copy of another adds nothing, but what it was must still go."""
        with connection.transaction():
            corpora.lock(connection, self._corpus)
            if corpus := corpora.find(connection, self._corpus):
                paths, digests = [s.stored_path for s in self._unchanged], [s.digest for s in self._unchanged]
                old = queries.run(connection, "corpus.outdated", corpus=corpus.id, paths=paths, digests=digests)
                remove_sources(connection, corpus.id, [row["id"] for row in old])
                if old:
                    log.warning("Removed the earlier content of %d files that are now copies of others.", len(old))

    def summary(self) -> IngestSummary:
        if self._passed_over and not (self._stored or self._unchanged or self._errors):
            self._errors.append(NOTHING_TO_READ)
        return IngestSummary(
            **{name: self._figures[name] for name in ("files", "repeats", "uncounted", *FIGURES)},
            seconds=time.monotonic() - self._began,
            unchanged=tuple(source.name for source in self._unchanged),
            problems=tuple(self._skipped),
            errors=tuple(self._errors),
            passed_over=tuple(self._passed_over),
            formats=dict(self._formats.most_common()),
        )
