"""CCG derivations in C&C's XML. It leaves failed sentences out, so they cannot be counted."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from lexdb.readers.batch import Batch, Piece
from lexdb.readers.ccg_derivation import Constituent, Derivation
from lexdb.readers.rows import Word
from lexdb.readers.xml_elements import Parse, attribute, read_elements


def read(pieces: Sequence[Piece]) -> Batch:
    return read_elements(pieces, "ccg", "ccg", _parse)


def _parse(sentence: Element) -> Parse:
    derivation = Derivation()
    built: dict[Element, Constituent] = {}
    for leaf in sentence.iter("lf"):
        word = Word(attribute(leaf, "word"), leaf.get("lemma"), leaf.get("pos"), None, leaf.get("entity"))
        built[leaf] = derivation.leaf(word, attribute(leaf, "cat"))
    for rule in reversed(list(sentence.iter("rule"))):  # children before their parents
        built[rule] = derivation.node(attribute(rule, "cat"), [built[child] for child in rule if child in built])
    return derivation.parse()
