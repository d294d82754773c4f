r"""C&C's predicate-argument dependencies: `is_2 (S[dcl]\NP)/NP 2 measure_5`, with words counted from 1."""

from collections.abc import Sequence

import polars as pl

from lexdb.readers import candc
from lexdb.readers.batch import GAP, MAX_SENTENCE_WORDS, Batch, Piece
from lexdb.readers.ccg_category import Category, category
from lexdb.readers.ccg_relations import Dependency, to_relations
from lexdb.readers.rows import Edge, MalformedError, Rows, Word, word_number


def read(pieces: Sequence[Piece]) -> Batch:
    sentences, lines = candc.blocks(pieces)
    tokens, word_faults = candc.tagged_words(lines)
    listed = tokens.select("sentence", "form", "lemma", "tag", pl.lit(None), "entity").rows_by_key("sentence")
    written = lines.filter(~pl.col("tagged")).select("sentence", "line", "text").rows_by_key("sentence")
    faulty = dict(word_faults.select("sentence", "cause").rows())
    rows = Rows("ccg")
    for sentence, (part, line) in enumerate(sentences.rows()):
        block = written.get(sentence, [])
        with rows.sentence(part, line, block[0][1] if block else ""):
            if sentence in faulty:
                raise MalformedError(faulty[sentence])
            rows.add(*_parse(block, [Word(*word) for word in listed.get(sentence, [])]))
    return rows.batch()


def _parse(block: list[tuple[int, str]], listed: list[Word]) -> tuple[list[Word], list[Edge]]:
    forms: dict[int, str] = {}
    categories: dict[int, Category] = {}
    found: list[Dependency] = []

    def position(field: str) -> int:
        form, _, index = field.rpartition("_")
        if not 0 < (number := word_number(index)) <= (len(listed) or MAX_SENTENCE_WORDS):
            raise MalformedError(f"word {number} is out of range")
        forms[number] = form
        return number

    for line, text in block:
        fields = text.split()
        try:
            if len(fields) not in (4, 5, 6):
                raise MalformedError(f"expected 4 to 6 columns, found {len(fields)}")
            functor = position(fields[0])
            categories[functor] = category(fields[1])
            found.append(Dependency(functor, word_number(fields[2]), position(fields[3])))
        except MalformedError as error:
            raise MalformedError(str(error), line, text) from error
    # CCGbank numbers every argument of a modifier's category; C&C's own numbering starts at the modified one.
    shifted = {functor for functor, slot, _ in found if slot < categories[functor].modifies}
    dependencies = [
        Dependency(functor, slot + categories[functor].modifies - 1 if functor in shifted else slot, argument)
        for functor, slot, argument in found
    ]
    words = listed or [Word(forms.get(n, GAP)) for n in range(1, max(forms, default=0) + 1)]
    return to_relations(words, categories, dependencies)
