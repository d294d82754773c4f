"""The part of the Python API that corrects a lexicon, and writes it out."""

import os
from pathlib import Path

from lexdb.export.endings import format_for
from lexdb.lookup import renaming
from lexdb.lookup.session import Session
from lexdb.store.connection import explained

StrPath = str | os.PathLike[str]


class Editing:
    _session: Session

    @explained()
    def rename_type(self, type: str | int, name: str) -> None:
        """The name follows its type through later builds."""
        renaming.rename(self._session.scope(), type, name)

    # Files

    @explained()
    def export(self, path: StrPath, *, force: bool = False) -> None:
        """Write the lexicon, without its sentences, as one file. Only `force` replaces a file of another kind."""
        from lexdb.store.transfer import export_lexicon

        format_for(Path(path), "lexicon")
        export_lexicon(self._session.connection, self._session.corpus, Path(path), force)

    @explained()
    def import_file(self, path: StrPath) -> None:
        """Create this corpus from an exported lexicon."""
        from lexdb.store.transfer import import_lexicon

        import_lexicon(self._session.connection, self._session.corpus, Path(path))
