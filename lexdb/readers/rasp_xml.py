"""RASP's XML output.

Relations refer to `lemma/@num`, which numbers every candidate tag of every word, and not to the
word's position `wnum`. The candidate that the best parse refers to is the one that was chosen.
"""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from lexdb.base import morphology
from lexdb.readers.batch import MAX_SENTENCE_WORDS, Batch, Piece
from lexdb.readers.rasp_words import DROPPED_QUOTE
from lexdb.readers.rows import Edge, MalformedError, Word, word_number
from lexdb.readers.xml_elements import Parse, attribute, read_elements


def read(pieces: Sequence[Piece]) -> Batch:
    return read_elements(pieces, "sentence", "rasp", _parse)


def _parse(sentence: Element) -> Parse:
    candidates = {attribute(lemma, "num"): lemma for lemma in sentence.iterfind("lemma-list/lemma")}
    chosen: dict[int, Element] = {}
    for lemma in candidates.values():
        chosen.setdefault(word_number(attribute(lemma, "wnum")), lemma)
    length = min(max(chosen, default=0), MAX_SENTENCE_WORDS + 1)

    def position(reference: str | None) -> int:
        if reference is None or not reference.isdigit():
            return 0
        if reference not in candidates:
            raise MalformedError(f"a relation refers to lemma {reference}, which is out of range")
        wnum = int(attribute(candidates[reference], "wnum"))
        chosen[wnum] = candidates[reference]
        return wnum

    edges = [
        Edge(position(gr.get("head")), position(gr.get("dep")), attribute(gr, "type"), _subtype(gr))
        for gr in _best_relations(sentence)
    ]
    return [_word(chosen[n]) if n in chosen else Word(DROPPED_QUOTE) for n in range(1, length + 1)], edges


def _best_relations(sentence: Element) -> list[Element]:
    best = sentence.find("nbest-parses/parse-set/gr-list")
    if best is not None:
        return best.findall("gr")
    try:
        weighted = sentence.iterfind(".//gr[gr-weight]")
        return [gr for gr in weighted if float(attribute(gr[0], "weight")) > 0.5]
    except ValueError as error:
        raise MalformedError("a relation's weight is no number") from error


def _subtype(gr: Element) -> str | None:
    subtype = gr.get("init") or gr.get("subtype", "_")
    return None if subtype == "_" else subtype.partition(":")[0]


def _word(lemma: Element) -> Word:
    stem = attribute(lemma, "lem").replace("&raspsquo;", "'").replace("\ufeff", "")
    tag = lemma.get("pos")
    affix = lemma.get("affix", "" if stem.lower() == "be" or "O" in (tag or "")[3:4] else None)
    return Word(morphology.inflect(stem, affix, tag), stem, tag)
