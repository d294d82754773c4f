"""Arguments, negation and modals against PropBank's roles, from the gold trees and from their raw text."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexdb import grammar, readers
from lexdb.base.errors import InputError, Problem, printable
from lexdb.grammar.graph import Role
from lexdb.grammar.lists import EVENTS
from lexdb.grammar.nominals import Candidates
from lexdb.grammar.words import Pos
from lexdb.readers import sources
from lexdb.readers.batch import Batch, Piece
from lexdb.readers.pieces import pieces

_FORM, _UPOS, _HEAD, _LABEL, _PREDICATE = 1, 3, 6, 7, 10
_NOMINAL = ("NOUN", "PROPN", "PRON")
_MEASURES = ("verb arguments", "noun arguments", "negation", "modals", "negation, on the verb")
_MARKS = {"ARGM-NEG": "negation", "ARGM-MOD": "modals"}
_OF_CLASS = {"VERB": "verb arguments", "NOUN": "noun arguments"}

Item = tuple[str, int, int, int]  # a measure, a sentence, its predicate's row, and its argument's or again that one


@dataclass(frozen=True)
class EventScore:
    """Percentages. The baseline is the F of reading each word's own dependents and nothing else."""

    input: str
    measure: str
    gold: int
    precision: float
    recall: float
    f: float
    baseline: float


@dataclass(frozen=True)
class Sentence:
    text: str
    rows: list[list[str]]


def evaluate_events(path: str | os.PathLike[str], model: str | None) -> list[EventScore]:
    sentences = read_gold(path)
    gold = _narrowed({item for n, own in enumerate(sentences) for item in _labelled(n, own.rows)}, sentences)
    scores = []
    for name, (batch, places) in (("gold trees", from_trees(sentences)), ("raw text", from_text(sentences, model))):
        found, plain = (_scored(items(batch), places, sentences) for items in (found_in, _dependents))
        for measure in _MEASURES:
            wanted, own, baseline = ({item for item in items if item[0] == measure} for items in (gold, found, plain))
            scores.append(
                EventScore(name, measure, len(wanted), *_agreement(wanted, own), _agreement(wanted, baseline)[2])
            )
    return scores


def _agreement(gold: set[Item], found: set[Item]) -> tuple[float, float, float]:
    right = 100 * len(gold & found)
    return right / max(len(found), 1), right / max(len(gold), 1), 2 * right / max(len(gold) + len(found), 1)


def read_gold(path: str | os.PathLike[str]) -> list[Sentence]:
    """The sentences, but for those marked as not labelled."""
    name = os.fspath(path)
    if not Path(path).is_file():
        raise InputError(f"{printable(name)}: no such file. Check the path.")
    text = "".join(piece.text for piece in pieces(sources.inspect(name, Path(path), "text")))
    sentences, line = [], 1
    for block in re.split(r"(?<=\n)\r?\n", text):
        lines = block.splitlines()
        rows = [own.rstrip("\t").split("\t") for own in lines if re.match(r"\d+\t", own)]
        if rows and "# propbank = no-up" not in lines:
            predicates = sum(row[_PREDICATE : _PREDICATE + 1] not in ([], ["_"]) for row in rows)
            for row in rows:
                if len(row) < _PREDICATE + (1 + predicates) * (predicates > 0) or not row[_HEAD].isdigit():
                    cause = "expected CoNLL-U, a predicate in column 11, and a column of roles for each predicate"
                    raise InputError(f"{Problem(name, line, chr(9).join(row), cause)}\nMend the file and run again.")
            said = next((own.partition("=")[2].strip() for own in lines if own.startswith("# text =")), "")
            sentences.append(Sentence(said or " ".join(row[_FORM] for row in rows), rows))
        line += len(lines) + 1
    if not any(any(_labelled(0, sentence.rows)) for sentence in sentences):
        raise InputError(f"{printable(name)} has no roles. Give it CoNLL-U with PropBank's columns from the 11th on.")
    return sentences


def _labelled(number: int, rows: list[list[str]]) -> Iterator[Item]:
    predicates = [n for n, row in enumerate(rows) if row[_PREDICATE : _PREDICATE + 1] not in ([], ["_"])]
    for column, predicate in enumerate(predicates, _PREDICATE + 1):
        measure = _OF_CLASS.get(rows[predicate][_UPOS])
        for n, row in enumerate(rows):
            if measure and re.fullmatch("ARG[0-4]", row[column]) and row[_UPOS] in _NOMINAL:
                yield measure, number, predicate, n
            if rows[predicate][_UPOS] == "VERB" and row[column] in _MARKS:
                yield _MARKS[row[column]], number, predicate, predicate


def from_trees(sentences: list[Sentence]) -> tuple[Batch, list[tuple[int, int]]]:
    """The first eight columns as a batch, and for each of its words the gold's sentence and row."""
    text = "".join("".join("\t".join([*row[:8], "_", "_\n"]) for row in own.rows) + "\n" for own in sentences)
    batch = readers.read("conll", [Piece(text.encode())])
    return batch, [
        (sentence, position - 1) for sentence, position in batch.tokens.select("sentence", "position").rows()
    ]


def from_text(sentences: list[Sentence], model: str | None) -> tuple[Batch, list[tuple[int, int]]]:
    """The same from the parser. Any word of a name stands for the name, whose head in UD is the first."""
    batch = readers.read("text", [Piece(own.text.encode()) for own in sentences], model)
    starts = [list(_starts(own)) for own in sentences]
    places = []
    for part, offset in zip(
        batch.sentences["part"].gather(batch.tokens["sentence"]), batch.tokens["offset"], strict=True
    ):
        row = max(bisect_right(starts[part], offset) - 1, 0)
        word = sentences[part].rows[row]
        places.append((part, int(word[_HEAD]) - 1 if word[_LABEL].startswith("flat") else row))
    return batch, places


def _starts(sentence: Sentence) -> Iterator[int]:
    end = 0
    for row in sentence.rows:
        start = sentence.text.find(row[_FORM], end)
        yield max(start, end)
        end = end if start < 0 else start + len(row[_FORM])


def found_in(batch: Batch) -> Iterator[tuple[str, int, int]]:
    """A measure, a predicate and its argument, by their numbers in the batch."""
    analysis = grammar.analyse(batch)
    for measure, rows in zip(_MEASURES, (analysis.arguments, analysis.nominal_arguments), strict=False):
        yield from ((measure, word, dep) for word, dep in rows.filter(adjunct=False).select("word", "dep").rows())
    for word, negated, modal in analysis.uses.select("word", "negated", "modal").rows():
        yield from [("negation", word, word)] * negated + [("modals", word, word)] * bool(modal)


def _dependents(batch: Batch) -> Iterator[tuple[str, int, int]]:
    """The baseline: subjects and objects, the nouns below a noun that has a verb, "not" or "never", and modals."""
    graph = grammar.graph_of(batch)
    words, derived = graph.words, Candidates(graph).marked
    noun, preposition = graph.pairs(Role.PP)
    yield from (
        ("verb arguments", *pair) for pair in zip(*graph.pairs(Role.SUBJ, Role.OBJ, Role.RECIPIENT), strict=True)
    )
    for head, dep in (graph.pairs(Role.POSS, Role.COMPOUND), (noun, graph.child(Role.POBJ)[preposition])):
        kept = derived[head] & (dep > 0)
        yield from (("noun arguments", *pair) for pair in zip(head[kept], dep[kept], strict=True))
    head, dep = graph.pairs(Role.ADV, Role.AUX)
    for measure, marks in (("negation", words.among(("not", "n't", "never"))), ("modals", words.are(Pos.MODAL))):
        yield from ((measure, verb, verb) for verb in head[marks[dep]])


def _scored(items: Iterator[tuple[str, int, int]], places: list[tuple[int, int]], gold: list[Sentence]) -> set[Item]:
    """Those whose words are of the classes that are scored, in the gold's numbering."""
    kept = set()
    for measure, word, dep in items:
        (sentence, predicate), (_, argument) = places[word - 1], places[dep - 1]
        rows = gold[sentence].rows
        if measure in _MARKS.values():
            if rows[predicate][_UPOS] == "VERB":
                kept.add((measure, sentence, predicate, predicate))
        elif rows[predicate][_UPOS] in _OF_CLASS and rows[argument][_UPOS] in _NOMINAL:
            kept.add((_OF_CLASS[rows[predicate][_UPOS]], sentence, predicate, argument))
    return _narrowed(kept, gold)


def _narrowed(items: set[Item], gold: list[Sentence]) -> set[Item]:
    """Adds the last measure, which leaves out verbs with a negative subject or object: PropBank never marks those."""

    def negative(rows: list[list[str]], head: int, depth: int) -> bool:
        return any(
            row[_FORM].lower() in EVENTS["negative_pronouns"] | {"no"} or (depth == 0 and negative(rows, n, 1))
            for n, row in enumerate(rows)
            if int(row[_HEAD]) == head + 1
            and row[_LABEL].startswith(("det", "cc:") if depth else ("nsubj", "obj", "iobj"))
        )

    return items | {
        (_MEASURES[-1], *own[1:])
        for own in items
        if own[0] == "negation" and not negative(gold[own[1]].rows, own[2], 0)
    }
