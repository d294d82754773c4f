"""Recognises files that have moved since they were stored, so that each is still one source."""

import logging
import os
from collections.abc import Sequence
from pathlib import PurePath

from lexdb.base.errors import InputError, printable
from lexdb.readers.sources import STANDARD_INPUT, Source
from lexdb.store import corpora, queries
from lexdb.store.connection import Connection

log = logging.getLogger(__name__)


def follow(connection: Connection, corpus_name: str, sources: Sequence[Source], replace: bool) -> None:
    """Give a stored source its file's new path.

    Its old file must be gone, and either its content is here, or that of a file which moved with it. The same name
    alone is no proof, since replacing loses the old content; so with `replace` that is an error.
    """
    with connection.transaction():
        if (corpus := corpora.find(connection, corpus_name)) is None:
            return
        stored = queries.run(connection, "corpus.paths", corpus=corpus.id)
        known = {row["path"] for row in stored} | {STANDARD_INPUT}
        arrived = {source.stored_path: source.digest for source in sources if source.stored_path not in known}
        names, by_digest = {PurePath(path).name: path for path in arrived}, {d: path for path, d in arrived.items()}
        lost = [
            row
            for row in stored
            if (row["digest"] in by_digest or PurePath(row["path"]).name in names) and not os.path.lexists(row["path"])
        ]
        moved = {row["id"]: by_digest[row["digest"]] for row in lost if row["digest"] in by_digest}
        folders = {_folders(PurePath(row["path"]), PurePath(moved[row["id"]])) for row in lost if row["id"] in moved}
        for row in (row for row in lost if row["id"] not in moved):
            old = PurePath(row["path"])
            places = (str(after / old.relative_to(before)) for before, after in folders if old.is_relative_to(before))
            if place := next((place for place in places if place in arrived), None):
                moved[row["id"]] = place
            elif replace and names[old.name] not in moved.values():
                raise InputError(
                    printable(f"{names[old.name]} may be {old}, which was stored and is gone. If it is, first run: ")
                    + f"lexdb corpora remove {corpus_name} --source {row['id']}. If not, pass --add for --replace."
                )
        if moved:
            corpora.lock(connection, corpus_name)
            queries.run(connection, "corpus.move_sources", ids=list(moved), paths=list(moved.values()))
            log.info("Noted the new place of %d stored files that have moved.", len(moved))


def _folders(old: PurePath, new: PurePath) -> tuple[PurePath, PurePath]:
    """The folder that moved, before and after.

    >>> [str(folder) for folder in _folders(PurePath("/a/old/news/1.txt"), PurePath("/b/news/1.txt"))]
    ['/a/old', '/b']
    """
    while old.name and old.name == new.name:
        old, new = old.parent, new.parent
    return old, new
