"""The words of a batch as arrays, with one set of word classes for every tag set.

Words are numbered from 1 through the whole batch. Number 0 is no word: it is what a look-up gives
when there is nothing to find, and it has no class and is in no list.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache

import numpy as np
import polars as pl

from lexdb import morphology
from lexdb.grammar.lists import WORDS
from lexdb.readers.batch import Batch

_MISLEMMATISED = {
    "'re": "be",
    "'m": "be",
    "'ve": "have",
    "taxis": "tax",
    "datum": "data",
}  # by common parsers
LONGEST_HEAD = 200  # characters; a database index holds little more
TENSES = [None, "VB", "VBD", "VBG", "VBN", "VBP", "VBZ"]


# Plain integers, here and in `graph`: NumPy would widen a whole array to compare it with an enum.
class Pos:
    UNKNOWN, VERB, MODAL, NOUN, NAME, PRONOUN, ADJ, ADV, PREP, PARTICLE, DET, NUMBER, CONJ, OTHER = range(14)


class Shape:
    """A verb's form, as an index of `TENSES`."""

    UNKNOWN, VB, VBD, VBG, VBN, VBP, VBZ = range(7)


# The first prefix that fits decides.
_PENN = {
    "VB": Pos.VERB, "MD": Pos.MODAL, "NNP": Pos.NAME, "NN": Pos.NOUN, "PRP$": Pos.DET, "PRP": Pos.PRONOUN,
    "WP$": Pos.DET, "WP": Pos.PRONOUN, "EX": Pos.PRONOUN, "JJ": Pos.ADJ, "RB": Pos.ADV, "WRB": Pos.ADV,
    "IN": Pos.PREP, "TO": Pos.PREP, "RP": Pos.PARTICLE, "DT": Pos.DET, "WDT": Pos.DET, "PDT": Pos.DET,
    "CD": Pos.NUMBER, "CC": Pos.CONJ, "$": Pos.NOUN, "#": Pos.NOUN,
}  # fmt: skip
_CLAWS = {
    "VM": Pos.MODAL, "V": Pos.VERB, "NPD": Pos.NOUN, "NPM": Pos.NOUN, "NP": Pos.NAME, "NNSB": Pos.NAME,
    "NNO": Pos.NUMBER, "N": Pos.NOUN, "PP$": Pos.DET, "P": Pos.PRONOUN, "EX": Pos.PRONOUN, "J": Pos.ADJ,
    "RP": Pos.PARTICLE, "R": Pos.ADV, "XX": Pos.ADV, "I": Pos.PREP, "TO": Pos.PREP, "CC": Pos.CONJ,
    "C": Pos.PREP, "BTO": Pos.PREP, "A": Pos.DET, "D": Pos.DET, "MD": Pos.ADJ, "M": Pos.NUMBER,
}  # fmt: skip
_UNIVERSAL = {
    "VERB": Pos.VERB, "AUX": Pos.VERB, "NOUN": Pos.NOUN, "PROPN": Pos.NAME, "PRON": Pos.PRONOUN, "ADJ": Pos.ADJ,
    "ADV": Pos.ADV, "ADP": Pos.PREP, "SCONJ": Pos.PREP, "DET": Pos.DET, "NUM": Pos.NUMBER, "CCONJ": Pos.CONJ,
    "CONJ": Pos.CONJ,
}  # fmt: skip
_CLAWS_SHAPES = {"0": Shape.VB, "I": Shape.VB, "D": Shape.VBD, "G": Shape.VBG, "N": Shape.VBN, "Z": Shape.VBZ}
_CLOSED_CLASSES = {
    "prepositions": Pos.PREP, "subordinators": Pos.PREP, "modals": Pos.MODAL, "determiners": Pos.DET,
    "conjunctions": Pos.CONJ, "pronouns": Pos.PRONOUN, "how": Pos.ADV,
}  # fmt: skip
_VERB_HEADS = ["ncsubj", "nsubj", "nsubjpass", "nsubj:pass", "csubj", "xsubj", "aux", "auxpass", "aux:pass"]
_VERB_HEADS += ["passive", "dobj", "obj", "obj2", "prt", "compound:prt", "ccomp", "xcomp"]
_INFLECTED = (
    "VBD",
    "VBG",
    "VBN",
    "VBZ",
    "VBP",
    "VBR",
    "VBM",
    "VV",
    "VH",
    "VD",
    "NNS",
    "NN2",
    "NNT2",
    "NNU2",
    "NNL2",
    "NNJ2",
)


@cache
def _class_of(claws: bool, tag: str) -> int:
    prefixes = _CLAWS if claws else _PENN
    return next((pos for prefix, pos in prefixes.items() if tag.startswith(prefix)), Pos.UNKNOWN)


@cache
def _shape_of(claws: bool, tag: str) -> int:
    if claws and tag.startswith("V") and not tag.startswith("VM"):
        return _CLAWS_SHAPES.get(tag[2:3], Shape.VBP)
    return TENSES.index(tag) if tag in TENSES else Shape.UNKNOWN


def one_of(values: np.ndarray, wanted: Sequence[int]) -> np.ndarray:
    """`np.isin`, ten times as fast for a few small integers."""
    found = values == wanted[0]
    for value in wanted[1:]:
        found |= values == value
    return found


def coded(values: pl.Series) -> tuple[np.ndarray, pl.Series]:
    """Each value's index among the distinct values, and those, with "" for null."""
    kind = pl.Categorical(pl.Categories.random())
    categories = pl.concat([pl.Series([""]), values]).fill_null("").cast(kind)
    codes = categories.to_physical().to_numpy().astype(np.intp)
    examples = np.zeros(codes.max() + 1, dtype=np.intp)
    examples[codes] = np.arange(codes.size)
    return codes[1:], categories.gather(examples).cast(pl.String)


def mapped(values: pl.Series, function: Callable[[str], int]) -> np.ndarray:
    codes, distinct = coded(values)
    return np.array([function(value) for value in distinct], dtype=np.int8)[codes]


class Words:
    def __init__(self, batch: Batch) -> None:
        tokens = pl.concat([batch.tokens.clear(1), batch.tokens], rechunk=True)
        self.size = tokens.height
        self.texts = batch.sentences["text"]
        self.form, self.tag, self.entity = tokens["form"].fill_null(""), tokens["tag"], tokens["entity"]
        self.sentence = tokens["sentence"].fill_null(-1).to_numpy()
        self.position = tokens["position"].fill_null(0).to_numpy()
        self.start = tokens["start"].fill_null(0).to_numpy()
        self.end = self.start + self.form.str.len_chars().to_numpy().astype(np.int32)
        self.lengths = np.bincount(self.sentence[1:], minlength=len(self.texts))
        self._before = self.lengths.cumsum() - self.lengths
        self.pos, self.tense = self._classes(tokens, batch)
        self._codes, self._lemmas = self._lemmatised(tokens)
        self.shape = self.tense.copy()
        untagged = np.flatnonzero((self.pos == Pos.VERB) & (self.tense == Shape.UNKNOWN))
        self.shape[untagged[self.form.gather(untagged).str.contains("[aeiouy].*ing$").to_numpy()]] = Shape.VBG
        self._lists: dict[Collection[str], np.ndarray] = {}

    def number(self, sentence: pl.Series, position: pl.Series) -> np.ndarray:
        """The batch-wide numbers of words given by sentence and position."""
        at = position.to_numpy()
        return np.where(at > 0, self._before[sentence.to_numpy()] + at, 0)

    def lemma(self, words: np.ndarray) -> pl.Series:
        return self._lemmas.gather(self._codes[words])

    def among(self, lemmas: frozenset[str] | tuple[str, ...]) -> np.ndarray:
        """For every word, whether its lemma is one of these."""
        if lemmas not in self._lists:
            self._lists[lemmas] = self._lemmas.is_in(list(lemmas)).to_numpy().take(self._codes)
        return self._lists[lemmas]

    def matching(self, pattern: str) -> np.ndarray:
        """For every word, whether its lemma matches a regular expression."""
        return self._lemmas.str.contains(pattern).to_numpy()[self._codes]

    def are(self, *classes: int) -> np.ndarray:
        """For every word, whether it is of one of these classes."""
        return one_of(self.pos, classes)

    def neighbour(self, words: np.ndarray, step: int) -> np.ndarray:
        """The word so many places on in the same sentence, or 0."""
        other = (words + step).clip(0, self.size - 1)
        return np.where((self.sentence[other] == self.sentence[words]) & (other == words + step), other, 0)

    def text(self, first: np.ndarray, last: np.ndarray) -> pl.Series:
        """The text from each first word to its last."""
        start = self.start[first]
        text = self.texts.gather(self.sentence[first]).str.slice(pl.Series(start), pl.Series(self.end[last] - start))
        return text.str.replace_all("\xa0", " ", literal=True)

    def _classes(self, tokens: pl.DataFrame, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        codes, tags = coded(self.tag)
        claws = np.append((batch.sentences["scheme"] == "rasp").to_numpy(), False)[self.sentence].astype(np.intp)
        pos, tense = (
            np.array([[look_up(flag, tag) for tag in tags] for flag in (False, True)], dtype=np.int8)[claws, codes]
            for look_up in (_class_of, _shape_of)
        )
        rest = np.flatnonzero(pos == Pos.UNKNOWN)
        upos = tokens["upos"].gather(rest)
        pos[rest] = mapped(upos, lambda name: _UNIVERSAL.get(name, Pos.OTHER if name else Pos.UNKNOWN))
        pos[(pos == Pos.UNKNOWN) & self.tag.is_not_null().to_numpy()] = Pos.OTHER
        pos[0] = Pos.OTHER
        if claws.any():  # RASP tags the "Park" of "Netherfield Park" as a common noun
            capital = self.form.str.contains(r"^\p{Lu}").to_numpy() & (pos == Pos.NOUN) & (claws > 0)
            pos[capital & ((np.roll(pos, 1) != Pos.OTHER) & (self.position > 1) | (np.roll(pos, -1) == Pos.NAME))] = (
                Pos.NAME
            )
        if (pos == Pos.UNKNOWN).any():
            self._infer_classes(pos, batch.edges)
        return pos, tense

    def _infer_classes(self, pos: np.ndarray, edges: pl.DataFrame) -> None:
        """Without tags, a word is what the closed classes say, else a verb if it governs like one."""
        unknown = np.flatnonzero(pos == Pos.UNKNOWN)
        head, dep = (self.number(edges["sentence"], edges[end]) for end in ("head", "dep"))
        label = edges["label"]
        verbal = np.zeros(self.size, dtype=bool)
        verbal[head[label.is_in(_VERB_HEADS).to_numpy()]] = True
        verbal[head[label.is_in(["cop", "det", "case"]).to_numpy()]] = False
        verbal[dep[(label.is_in(["aux", "cop"]) | edges["subtype"].eq_missing("to")).to_numpy()]] = True
        # What is coordinated with a verb, or by a conjunction that governs like one, is a verb.
        joined = (label == "conj").to_numpy()
        verbal[dep[joined & verbal[head] & (head > 0)]] = True
        predicate = np.zeros(self.size, dtype=bool)
        predicate[dep[label.is_in(["xcomp", "acomp", "amod"]).to_numpy()]] = True
        predicate[head[(label == "cop").to_numpy()]] = True
        predicate[head[(label == "det").to_numpy()]] = False
        form = pl.col("form")
        guess = pl.coalesce(
            *(pl.when(form.str.to_lowercase().is_in(WORDS[name])).then(c) for name, c in _CLOSED_CLASSES.items()),
            pl.when(form.str.contains(r"^\d")).then(Pos.NUMBER),
            pl.when(~form.str.contains(r"[\w$£€%]")).then(Pos.OTHER),
            pl.when("verbal").then(Pos.VERB),
            pl.when(form.str.contains(r"^[A-Z]") & pl.col("later")).then(Pos.NAME),
            pl.when(form.str.contains(r"\w\wly$|^(not|n't)$") | form.is_in(WORDS["particles"])).then(Pos.ADV),
            pl.when("predicate").then(Pos.ADJ),
            Pos.NOUN,
        )
        facts = {"verbal": verbal, "predicate": predicate, "later": self.position > 1}
        rows = pl.DataFrame({"form": self.form, **facts})[unknown]
        pos[unknown] = rows.select(guess).to_series().to_numpy()

    def _lemmatised(self, tokens: pl.DataFrame) -> tuple[np.ndarray, pl.Series]:
        lemma = tokens["lemma"].replace("-PRON-", None)
        missing = np.flatnonzero(lemma.is_null().to_numpy())[1:]
        if missing.size:
            bare = self.form.gather(missing).str.to_lowercase().str.replace_all(r"^[“\"(_]+\b|\b[,?!;:”\")_]+$", "")
            tag = self.tag.gather(missing)
            inflected = tag.is_null() | (tag.str.contains(f"^(?:{'|'.join(_INFLECTED)})") & (tag != "VV0"))
            kinds = pl.Series(self.pos[missing]).replace_strict({Pos.VERB: "VERB", Pos.NOUN: "NOUN"}, default=None)
            found = [
                morphology.lemmatise(word, kind) if kind and varies else word
                for word, kind, varies in zip(bare, kinds, inflected, strict=True)
            ]
            lemma = lemma.scatter(missing, found)
        codes, lemmas = coded(lemma)
        lemmas = lemmas.str.to_lowercase().str.replace_all("’", "'", literal=True).str.head(LONGEST_HEAD)
        return codes, lemmas.replace(morphology.SUBJECT_PRONOUNS | _MISLEMMATISED)
