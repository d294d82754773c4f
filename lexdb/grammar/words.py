"""The words of a batch as arrays, with one set of word classes for every tag set.

Words are numbered from 1 through the whole batch. Number 0 is no word: it is what a look-up gives
when there is nothing to find, and it has no class and is in no list.
"""

from collections.abc import Collection, Sequence
from functools import cache

import numpy as np
import polars as pl

from lexdb.base import morphology
from lexdb.base.coded import coded, combined
from lexdb.grammar.lemmas import real
from lexdb.grammar.lists import WORDS, table
from lexdb.readers.batch import Batch
from lexdb.readers.spelling import TYPESET

_RENAMED = morphology.SUBJECT_PRONOUNS | dict(table("lemmas.tsv").rows())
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
_INFLECTED = "^(?:VB[DGNZPRM]|V[VHD]|NNS|NN[TULJ]?2)"


@cache
def _class_of(claws: bool, tag: str) -> int:
    prefixes = _CLAWS if claws else _PENN
    return next((pos for prefix, pos in prefixes.items() if tag.startswith(prefix)), Pos.UNKNOWN)


@cache
def _shape_of(claws: bool, tag: str) -> int:
    if claws and tag.startswith("V") and not tag.startswith("VM"):
        return _CLAWS_SHAPES.get(tag[2:3], Shape.VBP)
    return TENSES.index(tag) if tag in TENSES else Shape.UNKNOWN


@cache
def _hashed(lemmas: frozenset[str] | tuple[str, ...]) -> np.ndarray:
    return np.sort(pl.Series(list(lemmas), dtype=pl.String).hash().to_numpy())


def one_of(values: np.ndarray, wanted: Sequence[int]) -> np.ndarray:
    """`np.isin`, ten times as fast for a few small integers."""
    found = values == wanted[0]
    for value in wanted[1:]:
        found |= values == value
    return found


def _matching(texts: pl.Series, codes: np.ndarray, pattern: str) -> np.ndarray:
    """Only the texts that the codes name are tried."""
    found = np.zeros(len(texts), dtype=bool)
    found[codes] = True
    named = np.flatnonzero(found)
    found[named] = texts.gather(named).str.contains(pattern).to_numpy()
    return found.take(codes)


class Words:
    """`kinds` has a row for each distinct form, lemma, tag, upos and entity, and `kind` is each word's row."""

    def __init__(self, batch: Batch) -> None:
        coded_words = batch.words
        self.kinds = pl.concat([coded_words.distinct.clear(1), coded_words.distinct], rechunk=True)
        self.kind = np.append(0, coded_words.codes + 1)
        self.size = self.kind.size
        self.texts = batch.sentences["text"]
        self.sentence, self.position, self.start = (
            np.append(np.int32(first), coded_words[name])
            for name, first in (("sentence", -1), ("position", 0), ("start", 0))
        )
        self._forms = self.kinds["form"].fill_null("")
        self.end = self.start + self._forms.str.len_chars().to_numpy().astype(np.int32).take(self.kind)
        self.lengths = batch.lengths
        self._before = self.lengths.cumsum() - self.lengths
        self.pos, self.tense = self._classes(batch)
        self._index(*self._lemmatised())
        self.shape = self.tense.copy()
        untagged = np.flatnonzero((self.pos == Pos.VERB) & (self.tense == Shape.UNKNOWN))
        if untagged.size:
            self.shape[untagged[self.form(untagged).str.contains("[aeiouy].*ing$").to_numpy()]] = Shape.VBG

    def _index(self, codes: np.ndarray, lemmas: pl.Series) -> None:
        """Lemmas are told apart, and found in word lists, by their 64-bit hashes."""
        self._hashes, same = np.unique(lemmas.hash().to_numpy(), return_inverse=True)
        examples = np.empty(self._hashes.size, dtype=np.intp)
        examples[same] = np.arange(same.size)
        self._lemmas = lemmas.gather(examples)
        self.lemma_code: np.ndarray = same.take(codes)
        self._of_lemmas: dict[Collection[str], np.ndarray] = {}

    def respell(self, words: np.ndarray, lemmas: pl.Series) -> None:
        if words.size:
            self.lemma_code[words] = len(self._lemmas) + np.arange(words.size)
            self._index(self.lemma_code, pl.concat([self._lemmas, on_one_line(lemmas).str.head(LONGEST_HEAD)]))

    def reclass(self, words: np.ndarray, pos: int | np.ndarray, shape: int = Shape.UNKNOWN) -> None:
        self.pos[words], self.tense[words], self.shape[words] = pos, shape, shape

    def number(self, sentence: np.ndarray, position: np.ndarray) -> np.ndarray:
        """The batch-wide numbers of words given by sentence and position."""
        return (self._before.take(sentence) + position) * (position > 0)

    def form(self, words: np.ndarray) -> pl.Series:
        return self._forms.gather(self.kind[words])

    def written(self, pattern: str, words: np.ndarray) -> np.ndarray:
        """Whether each of these words begins as a regular expression says."""
        return _matching(self._forms, self.kind.take(words), f"^{pattern}")

    def capital(self, words: np.ndarray) -> np.ndarray:
        return self.written(r"\p{Lu}", words)

    def lemma(self, words: np.ndarray) -> pl.Series:
        return self._lemmas.gather(self.lemma_code.take(words))

    def among(self, lemmas: frozenset[str] | tuple[str, ...], words: np.ndarray | None = None) -> np.ndarray:
        """For these words, or for every word, whether its lemma is one of these."""
        if lemmas not in self._of_lemmas:
            wanted = _hashed(lemmas)
            places = self._hashes[:-1].searchsorted(wanted)
            self._of_lemmas[lemmas] = np.zeros(self._hashes.size, dtype=bool)
            self._of_lemmas[lemmas][places[self._hashes[places] == wanted]] = True
        return self._of_lemmas[lemmas].take(self.lemma_code if words is None else self.lemma_code.take(words))

    def matching(self, pattern: str, words: np.ndarray | None = None) -> np.ndarray:
        """For these words, or for every word, whether its lemma matches a regular expression."""
        if words is None:
            return self._lemmas.str.contains(pattern).to_numpy().take(self.lemma_code)
        return _matching(self._lemmas, self.lemma_code.take(words), pattern)

    def are(self, *classes: int) -> np.ndarray:
        """For every word, whether it is of one of these classes."""
        return one_of(self.pos, classes)

    def neighbour(self, words: np.ndarray, step: int) -> np.ndarray:
        """The word so many places on in the same sentence, or 0."""
        other = words + step
        inside = self.sentence.take(other, mode="clip") == self.sentence.take(words)
        return other * (inside & (other > 0) & (other < self.size))

    def text(self, first: np.ndarray, last: np.ndarray) -> pl.Series:
        """The text from each first word to its last."""
        start = self.start[first]
        text = self.texts.gather(self.sentence[first]).str.slice(pl.Series(start), pl.Series(self.end[last] - start))
        return on_one_line(text)

    def _classes(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        (tag, tags), (upos, universal) = (coded(self.kinds[name]) for name in ("tag", "upos"))
        pos, tense = (
            np.array([[look_up(flag, name or "") for name in tags] for flag in (False, True)], dtype=np.int8)[:, tag]
            for look_up in (_class_of, _shape_of)
        )
        coarse = np.array([_UNIVERSAL.get(name, Pos.OTHER if name else Pos.UNKNOWN) for name in universal], np.int8)
        pos = np.where(pos == Pos.UNKNOWN, coarse[upos], pos)
        pos[(pos == Pos.UNKNOWN) & tags.is_not_null().to_numpy()[tag]] = Pos.OTHER
        pos[:, 0] = Pos.OTHER
        claws = np.append(False, (batch.sentences["scheme"] == "rasp").to_numpy().repeat(self.lengths))
        place = self.kind + claws * tag.size if claws.any() else self.kind
        pos, tense = pos.take(place), tense.take(place)
        if claws.any():
            self._mend_names(pos, tense, claws)
        if (pos == Pos.UNKNOWN).any():
            self._infer_classes(pos, batch.edges)
        return pos, tense

    def _mend_names(self, pos: np.ndarray, tense: np.ndarray, claws: np.ndarray) -> None:
        """RASP tags the "Miss" of "Miss Bennet" as a verb, and the "Park" of "Netherfield Park" as a common noun."""
        bare = np.flatnonzero((tense == Shape.VB) & (np.roll(pos, -1) == Pos.NAME) & claws)
        titles = bare[self.form(bare).is_in([title.title() for title in WORDS["verbal_titles"]]).to_numpy()]
        pos[titles], tense[titles] = Pos.NOUN, Shape.UNKNOWN
        capital = self.capital(np.arange(self.size)) & (pos == Pos.NOUN) & claws
        within = (np.roll(pos, 1) != Pos.OTHER) & (self.position > 1)
        pos[capital & (within | (np.roll(pos, -1) == Pos.NAME))] = Pos.NAME

    def _infer_classes(self, pos: np.ndarray, edges: pl.DataFrame) -> None:
        """Without tags, a word is what the closed classes say, else a verb if it governs like one."""
        unknown = np.flatnonzero(pos == Pos.UNKNOWN)
        head, dep = (self.number(edges["sentence"].to_numpy(), edges[end].to_numpy()) for end in ("head", "dep"))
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
        rows = pl.DataFrame({"form": self._forms.gather(self.kind), **facts})[unknown]
        pos[unknown] = rows.select(guess).to_series().to_numpy()

    def _lemmatised(self) -> tuple[np.ndarray, pl.Series]:
        codes, lemmas = self._given_lemmas()
        missing = np.flatnonzero(lemmas.is_null().to_numpy().take(codes))[1:]
        if missing.size:
            alike, examples = combined(codes[missing], self.pos[missing])
            codes = codes.copy()
            codes[missing] = len(lemmas) + alike
            lemmas = pl.concat([lemmas, self._guessed_lemmas(missing[examples])])
        lemmas = lemmas.fill_null("").str.to_lowercase()
        odd = np.flatnonzero(lemmas.str.contains(r"[^ -~]") | (lemmas.str.len_bytes() > LONGEST_HEAD))
        mended = on_one_line(lemmas.gather(odd).str.replace_all("’", "'", literal=True)).str.head(LONGEST_HEAD)
        lemmas = lemmas.scatter(odd, mended)
        wrong = np.flatnonzero(lemmas.is_in(list(_RENAMED)))
        return codes, lemmas.scatter(wrong, [_RENAMED[lemma] for lemma in lemmas.gather(wrong)])

    def _given_lemmas(self) -> tuple[np.ndarray, pl.Series]:
        """Words of one kind share a lemma, but for the few whose sentence gave them another class."""
        codes, example = self.kind, np.zeros(self.kinds.height, dtype=np.intp)
        example[codes] = np.arange(self.size)
        classes = self.pos * np.int16(len(TENSES)) + self.tense
        if (unlike := np.flatnonzero(classes != classes.take(example).take(codes))).size:
            alike, examples = combined(codes[unlike], classes[unlike])
            codes = codes.copy()
            codes[unlike], example = example.size + alike, np.append(example, unlike[examples])
        given = {
            "form": self.form(example).str.to_lowercase(),
            "lemma": self.kinds["lemma"].gather(self.kind[example]).replace("-PRON-", None).str.to_lowercase(),
            "pos": pl.Series(self.pos[example]).replace_strict({Pos.VERB: "verb", Pos.NOUN: "noun"}, default=None),
            "past": one_of(self.tense[example], (Shape.VBD, Shape.VBN)),
        }
        return codes, real(pl.DataFrame(given))

    def _guessed_lemmas(self, words: np.ndarray) -> pl.Series:
        bare = self.form(words).str.to_lowercase().str.replace_all(r"^[“\"(_]+\b|\b[,?!;:”\")_]+$", "")
        tag = self.kinds["tag"].gather(self.kind[words])
        inflected = tag.is_null() | (tag.str.contains(_INFLECTED) & (tag != "VV0"))
        classes = pl.Series(self.pos[words]).replace_strict({Pos.VERB: "VERB", Pos.NOUN: "NOUN"}, default=None)
        found = [
            morphology.lemmatise(word, pos) if pos and varies else word
            for word, pos, varies in zip(bare, classes, inflected, strict=True)
        ]
        return pl.Series(found, dtype=pl.String)


def on_one_line(texts: pl.Series) -> pl.Series:
    """Stored rows are set apart by tabs and line ends. A word is spelt alike, however it was saved or typeset."""
    odd = texts.str.contains(r"[^ -~]").arg_true()
    plain = texts.gather(odd).str.replace_many(TYPESET | dict.fromkeys("\t\n\r\xa0", " ")).str.normalize("NFC")
    return texts.clone().scatter(odd, plain)
