"""Runs a spaCy pipeline as `nlp.pipe` does, with quicker ways to the same answers from its slowest components."""

from collections.abc import Sequence
from typing import Any

from spacy.about import __version__
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler, DependencyParser, EntityRecognizer
from spacy.tokens import Doc, Span

CHECKED_VERSIONS = {"3.8.21"}  # the shortcuts use private parts of spaCy, so any other version goes its own way
_LEAST_ABREAST = 4  # texts; with fewer, the steps in Python cost more than they save
_KEY = ("LOWER", "TAG", "DEP")
_DECIDED_BY_KEY = {*_KEY, "IS_SPACE"}
_MOST_KEPT = 200_000


class Annotator:
    def __init__(self, nlp: Language) -> None:
        self.nlp, self._checked = nlp, __version__ in CHECKED_VERSIONS
        for _, component in nlp.pipeline:
            if self._checked and type(component) is AttributeRuler:
                component.match = _RememberedMatches(component)  # type: ignore[method-assign]

    def __call__(self, texts: Sequence[str]) -> list[Doc]:
        """The texts are one batch."""
        if not self._checked:
            return list(self.nlp.pipe(texts))
        docs = [self.nlp.make_doc(text) for text in texts]
        abreast = sum(map(len, docs)) > _LEAST_ABREAST * max(map(len, docs))
        for _, component in self.nlp.pipeline:
            if abreast and _is_greedy_parser(component):
                _parse_in_steps(component, docs)
            elif hasattr(component, "pipe"):
                docs = list(component.pipe(docs, batch_size=len(docs)))
            else:
                docs = [component(doc) for doc in docs]
        return docs


def _is_greedy_parser(component: Any) -> bool:
    return type(component) in (DependencyParser, EntityRecognizer) and component.cfg["beam_width"] == 1


def _parse_in_steps(parser: Any, docs: Sequence[Doc]) -> None:
    """spaCy's own loop lets go of Python's lock, and spends half its time taking it back for each check of a move."""
    parser._ensure_labels_are_added(docs)
    states, scorer = parser.moves.init_batch(docs), parser.model.predict(docs)
    unfinished = [state for state in states if not state.is_final()]
    while unfinished:
        unfinished = parser.transition_states(unfinished, scorer.predict(unfinished))
    scorer.clear_memory()
    parser.set_annotations(docs, states)


class _RememberedMatches:
    """The ruler tries every rule on every word. But most look at one word alone, and answer the same each time."""

    def __init__(self, ruler: Any) -> None:
        self._alone, self._in_context = Matcher(ruler.vocab, validate=False), Matcher(ruler.vocab, validate=False)
        self._numbers: dict[int, int] = {}  # a later rule overrides an earlier one
        self._known: dict[tuple[int, ...], tuple[int, ...]] = {}
        for number, rule in enumerate(ruler.patterns):
            self._numbers[ruler.vocab.strings[str(number)]] = number
            for pattern in rule["patterns"]:
                alone = len(pattern) == 1 and set(pattern[0]) <= _DECIDED_BY_KEY
                (self._alone if alone else self._in_context).add(str(number), [pattern])

    def __call__(self, doc: Doc) -> list[tuple[int, int, int, int]]:
        if len(self._known) > _MOST_KEPT:
            self._known = {}
        found = _matches(self._in_context, doc)
        for place, key in enumerate(map(tuple, doc.to_array([*_KEY]).tolist())):
            if (rules := self._known.get(key)) is None:
                rules = self._known[key] = tuple(rule for rule, _, _ in _matches(self._alone, doc[place : place + 1]))
            found += [(rule, place, place + 1) for rule in rules]
        return sorted((self._numbers[rule], rule, start, end) for rule, start, end in found)


def _matches(matcher: Matcher, words: Doc | Span) -> list[tuple[int, int, int]]:
    return matcher(words, allow_missing=True) if len(matcher) else []
