"""The part of the Python API that corrects a lexicon, and writes it out.

A type is given by its name or number. A pattern is given by its verb, with its pattern_id or its place there.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lexdb.base.dictionary import Dictionary
from lexdb.base.edits import EDIT_FIELDS, Edit
from lexdb.base.errors import LexdbError
from lexdb.base.frames import Rows
from lexdb.export.endings import DICTIONARIES, format_for
from lexdb.lookup.session import Session
from lexdb.store import queries, runs
from lexdb.store.connection import explained

if TYPE_CHECKING:
    from lexdb.lookup.correcting import Change, Corrections

StrPath = str | os.PathLike[str]


class Editing:
    _session: Session

    @explained()
    def _edit(self, ask: Callable[["Corrections"], "Change"]) -> Edit:
        from lexdb.lookup.correcting import make

        return make(self._session.scope(), ask)

    # Types

    def add_type(self, name: str, parent: str | int | None = None, *, gloss: str | None = None) -> Edit:
        """A type of your own, by default under the root. It has no words until some are moved to it."""
        return self._edit(lambda lexicon: lexicon.add_type(name, parent, gloss))

    def rename_type(self, type: str | int, name: str) -> Edit:
        return self._edit(lambda lexicon: lexicon.rename_type(type, name))

    def merge_types(self, type: str | int, into: str | int) -> Edit:
        """The first type's words and subtypes go to the second."""
        return self._edit(lambda lexicon: lexicon.merge_types(type, into))

    def move_word(self, word: str, type: str | int) -> Edit:
        """A noun, name or term of several words has this type wherever it occurs, even if the corpus never had it."""
        return self._edit(lambda lexicon: lexicon.move_word(word, type))

    @explained()
    def import_terms(self, path: StrPath, *, parent: str | int | None = None, name: str | None = None) -> Edit:
        """A table of `term`, `type` and perhaps `parent`, or an OBO ontology, as one edit.

        New types that the file gives no parent go under `parent`. `name` is what messages call the file.
        """
        from lexdb.lookup.term_lists import imported
        from lexdb.readers.terms import read_terms

        terms = read_terms(Path(path), name or os.fspath(path))
        return self._edit(lambda lexicon: imported(lexicon, terms, parent))

    # Patterns

    def gloss_pattern(self, verb: str, pattern: int, gloss: str) -> Edit:
        """Say what a pattern means. An empty gloss clears it."""
        return self._edit(lambda lexicon: lexicon.gloss_pattern(verb, pattern, gloss))

    def merge_patterns(self, verb: str, pattern: int, into: int) -> Edit:
        """The first pattern's uses go to the second, whose slots then show the words and types of both."""
        return self._edit(lambda lexicon: lexicon.merge_patterns(verb, pattern, into))

    def hide_pattern(self, verb: str, pattern: int) -> Edit:
        """Its uses go to the verb's catch-all pattern."""
        return self._edit(lambda lexicon: lexicon.hide_pattern(verb, pattern))

    def move_pattern(self, verb: str, pattern: int, sense: int | None = None) -> Edit:
        """To one of the verb's senses, or else to a new one."""
        return self._edit(lambda lexicon: lexicon.move_pattern(verb, pattern, sense))

    def pin_example(self, verb: str, pattern: int, example: str | int) -> Edit:
        """Make one of a pattern's sentences its example. Give a use_id, or words that only that sentence has."""
        return self._edit(lambda lexicon: lexicon.pin_example(verb, pattern, example))

    # Edits, and the runs that they apply to

    def edits(self) -> Rows[Edit]:
        """Oldest first."""
        with self._session.reading() as scope:
            rows = queries.run(scope.connection, "edits.all", corpus=scope.corpus.id)
            return Rows((Edit(**row) for row in rows), EDIT_FIELDS)

    @explained()
    def undo(self, edit: int | None = None) -> Edit:
        """Take back an edit, by default the latest."""
        from lexdb.lookup.correcting import undo

        return undo(self._session.scope(), edit)

    @explained()
    def use_run(self, number: int) -> None:
        """Make a run the current one of its kind, with the edits applied to it."""
        from lexdb.store.edits import use_run

        use_run(self._session.connection, self._session.scope().corpus, number)

    @explained()
    def remove_run(self, number: int) -> None:
        from lexdb.store.removal import forget_edited

        with self._session.connection.transaction():
            runs.remove(self._session.connection, self._session.scope().corpus, number)
            forget_edited(self._session.connection, [number])

    # Files

    def dictionary(self, *, examples: bool = False, min_count: int = 1) -> Dictionary:
        """Every verb with so many uses: its senses, patterns and frames. With `examples`, a sentence a pattern."""
        from lexdb.lookup.dictionary import dictionary

        with self._session.reading() as scope:
            return dictionary(scope, examples, min_count)

    @explained()
    def export(
        self,
        path: StrPath,
        *,
        format: str | None = None,
        examples: bool = False,
        min_count: int = 1,
        force: bool = False,
    ) -> None:
        """Write the "lexicon" for `import_file` and `load`, or its `dictionary` as "tei", "ontolex" or "html".

        The format goes by the file's ending, unless given. Only `force` replaces a file of another kind.
        """
        formats = ("lexicon", *DICTIONARIES)
        if format not in (None, *formats):
            raise LexdbError(f"There is no format '{format}' for a whole lexicon. Give one of: {', '.join(formats)}.")
        if (chosen := format_for(Path(path), format, "lexicon")) in DICTIONARIES:
            from lexdb.export.dictionary import write

            write(Path(path), chosen, self.dictionary(examples=examples, min_count=min_count), force)
        elif examples or min_count != 1:
            raise LexdbError(
                f"Examples and a least count are for a dictionary. Give the format {', '.join(DICTIONARIES)}."
            )
        else:
            from lexdb.store.transfer import export_lexicon

            format_for(Path(path), "lexicon")
            export_lexicon(self._session.connection, self._session.corpus, Path(path), force)

    @explained()
    def import_file(self, path: StrPath) -> None:
        """Create this corpus from an exported lexicon."""
        from lexdb.store.transfer import import_lexicon

        import_lexicon(self._session.connection, self._session.corpus, Path(path))
