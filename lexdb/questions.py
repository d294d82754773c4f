"""The part of the Python API that looks things up."""

from collections.abc import Iterator
from typing import Unpack

from lexdb.base import results
from lexdb.base.results import Page, Row
from lexdb.lookup import concordance, documents, reverse, verbs
from lexdb.lookup.selection import Wanted, select
from lexdb.lookup.session import Session
from lexdb.store.connection import explained


class Questions:
    _session: Session

    def building(self) -> bool:
        """Whether a build of this corpus is running, in any process."""
        with self._session.reading() as scope:
            return scope.ask("building")[0]["building"]

    # Verbs

    def verb(self, verb: str, *, fillers: int = 10) -> results.Verb:
        """A verb's patterns, frames, fillers, class and neighbours. "Bought" and "give up" will do."""
        with self._session.reading() as scope:
            return verbs.profile(scope, verb, fillers)

    def entry(self, verb: str, *, corpus: str | None = None) -> Row:
        """The `verb`, `lemma` and `count` of the entry that a word stands for, here or in another `corpus`."""
        with self._session.reading():
            return self._session.scope(corpus).entry(verb)

    def other_readings(self, verb: str) -> list[str]:
        """The other entries that a word is a form of, as "found" is of "find"."""
        with self._session.reading() as scope:
            return verbs.other_readings(scope, verb)

    def entries(self, *, offset: int = 0, limit: int = 100) -> Page[Row]:
        """Each `verb` with its `count`, the commonest first."""
        with self._session.reading() as scope:
            return scope.page(dict, "commonest_verbs", offset, limit)

    def commonest_verbs(self, limit: int = 100) -> list[Row]:
        return list(self.entries(limit=limit))

    def patterns(self, verb: str) -> tuple[results.Pattern, ...]:
        with self._session.reading() as scope:
            return verbs.patterns(scope, scope.entry(verb)["verb"])

    def slots(self, verb: str) -> list[Row]:
        """Every `slot` of a verb, with the `count` of its arguments."""
        with self._session.reading() as scope:
            return scope.ask("slots", verb=scope.entry(verb)["verb"])

    def fillers(self, verb: str, slot: str, *, offset: int = 0, limit: int = 100) -> Page[results.Filler]:
        """The heads in one slot, the commonest first."""
        with self._session.reading() as scope:
            return verbs.fillers_of(scope, verb, slot, offset, limit)

    def compare(
        self, verb: str, other: str | None = None, *, corpus: str | None = None, limit: int = 15
    ) -> tuple[results.Difference, ...]:
        """How a verb differs from an `other`, or from itself in another `corpus`, by log-likelihood."""
        with self._session.reading() as scope:
            return verbs.compare(scope, verb, self._session.scope(corpus), other or verb, limit)

    def fit(self, verb: str, slot: str, noun: str) -> float | None:
        """log2 of P(noun | verb, slot) / P(noun), seen together or not. None if the corpus lacks the noun."""
        from lexdb.semtyping.sources import Stored

        with self._session.reading() as scope:
            return Stored(scope.connection, scope.run("slots")).fit(scope.entry(verb)["verb"], slot, scope.head(noun))

    # Sentences

    def examples(self, verb: str, *, limit: int = 10, **wanted: Unpack[Wanted]) -> tuple[results.Example, ...]:
        """The clearest uses behind a count, and repeats last. The conditions are those of `concordance`."""
        with self._session.reading() as scope:
            return concordance.best(scope, select(scope, verb, wanted), limit)

    def concordance(
        self,
        verb: str | None = None,
        *,
        sort: str = "clear",
        offset: int = 0,
        limit: int = 50,
        **wanted: Unpack[Wanted],
    ) -> results.Concordance:
        """A page of all the lines behind a count: one for each use, or with `slot`, `head` or `type` each argument.

        The other conditions are `frame`, `pattern`, `sense` and `where`. `sort` is "clear", "corpus", the words to the
        "left" or "right" of the verb, or the head of its "subj" or "obj".
        """
        with self._session.reading() as scope:
            return concordance.page(scope, select(scope, verb, wanted), sort, offset, limit)

    def lines(
        self, verb: str | None = None, *, sort: str = "clear", **wanted: Unpack[Wanted]
    ) -> Iterator[results.Example]:
        """The whole of a concordance, as a stream."""
        with self._session.reading() as scope:
            found = concordance.every_line(scope, select(scope, verb, wanted), sort)
        with explained():
            yield from found

    def pattern_examples(self, verb: str) -> dict[int, results.Example]:
        """The example of each of a verb's patterns, by pattern_id."""
        with self._session.reading() as scope:
            return concordance.of_patterns(scope, scope.entry(verb)["verb"])

    def document(
        self, use_id: int, *, offset: int | None = None, limit: int = 100
    ) -> tuple[results.Excerpt, results.Example | None]:
        """The sentences round a verb use, or those of its document from `offset` on; and the use, if still stored."""
        with self._session.reading() as scope:
            return documents.excerpt(scope, use_id, offset, limit), concordance.of_uses(scope, [use_id]).get(use_id)

    # Words

    def noun(self, noun: str, *, exact: bool = False) -> Row:
        """The `head` that a word stands for, and its `count` as an argument."""
        with self._session.reading() as scope:
            return reverse.noun(scope, noun, exact)

    def types_of(self, head: str) -> list[Row]:
        """The `type_id` and `name` of the types that a head has in its commonest slots, the commonest first."""
        with self._session.reading() as scope:
            return scope.ask("types_of_head", head=head)

    def suggestions(self, start: str, *, limit: int = 12) -> list[Row]:
        """Each `word` that begins so, with its `kind`: verb, noun or type."""
        with self._session.reading() as scope:
            return reverse.suggestions(scope, start, limit)

    def similar(self, word: str, *, kind: str | None = None) -> tuple[results.Neighbour, ...]:
        """The nearest verbs and nouns, or only those of one `kind`: "verb" or "noun"."""
        with self._session.reading() as scope:
            return reverse.similar(scope, word, kind)

    def search(
        self,
        noun: str | None = None,
        *,
        type: str | int | None = None,
        frame: str | int | None = None,
        slot: str | None = None,
        exact: bool = False,
        offset: int = 0,
        limit: int = 25,
    ) -> Page[results.Match]:
        """The verbs that take a noun or a type, in any slot or in one, or that take a frame."""
        with self._session.reading() as scope:
            return reverse.search(scope, noun, type, frame, slot, exact, offset, limit)

    # Types and classes

    def types(self, *, run: int | None = None) -> tuple[results.SemanticType, ...]:
        with self._session.reading() as scope:
            return scope.types(run)

    def semantic_type(self, type: str | int) -> results.SemanticType:
        with self._session.reading() as scope:
            return scope.type(type)

    def type_words(self, type: str | int, *, offset: int = 0, limit: int = 100) -> Page[Row]:
        """Each `head` that has exactly this type, with the `count` of the times that it does."""
        with self._session.reading() as scope:
            return scope.page(dict, "type_words", offset, limit, run=scope.run("slots"), type=scope.type(type).type_id)

    def dendrogram(self) -> list[Row]:
        """The nodes of the types' dendrogram: `node`, `parent`, `height`, and a leaf's `type_id` and `name`."""
        with self._session.reading() as scope:
            return scope.ask("tree", run=scope.run("slots"))

    def classes(self, *, run: int | None = None) -> tuple[results.VerbClass, ...]:
        with self._session.reading() as scope:
            return scope.records(results.VerbClass, "classes", run=scope.run("verbs", run), lemma=None)

    def class_of(self, verb: str) -> results.VerbClass | None:
        with self._session.reading() as scope:
            found = scope.records(
                results.VerbClass, "classes", run=scope.run("verbs"), lemma=scope.entry(verb)["lemma"]
            )
            return found[0] if found else None

    def class_members(self, number: int | None = None, *, run: int | None = None) -> list[Row]:
        """The verbs of one class, or of all."""
        with self._session.reading() as scope:
            return scope.ask("class_members", run=scope.run("verbs", run), number=number)

    def head_classes(self, *, run: int | None = None) -> list[Row]:
        with self._session.reading() as scope:
            return scope.ask("head_classes", run=scope.run("heads", run))
