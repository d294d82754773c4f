"""Finds the terms that a person has listed among the arguments of verbs, in stored and in new text alike.

A term must include the argument's head, as a lemma or as written, and lie within its phrase. The longest wins.

>>> listed = pl.DataFrame({"term": ["cell", "stem cell", "cell cycle"], "cased": False})
>>> text = {"sentence_text": "Adult stem-cells cycle.", "phrase_start": 0, "phrase_end": 16, "start": 11, "end": 16}
>>> arguments = pl.DataFrame([{"head": "cell", "entity": None, **text}]).cast({"entity": pl.String})
>>> find_terms(arguments, listed).to_list()
['stem cell']
"""

import re
from collections.abc import Iterator

import polars as pl

from lexdb.base.vocabulary import lemmas

LISTED = pl.Schema({"term": pl.String(), "cased": pl.Boolean(), "type_id": pl.Int32(), "count": pl.Int32()})
_WORD = r"[^\W_]+\+*"  # CD4+ is not CD4


def identity(term: str) -> tuple[str, bool]:
    """What two spellings of one term share: their words, and whether they have a capital."""
    return " ".join(re.findall(_WORD, term.lower())), term != term.lower()


def possible(heads: pl.Series, terms: pl.Series) -> pl.Series:
    """Whether each head could belong to one of the terms."""
    words = terms.str.to_lowercase().str.extract_all(_WORD).explode().unique()
    singulars = lemmas().filter(pl.col("form").is_in(words.implode()), pos="noun")["lemma"]
    known = pl.concat([words, singulars, words.str.strip_suffix("s")]).implode()
    own = heads.str.to_lowercase().str.extract_all(_WORD)
    return own.list.eval(pl.element().is_in(known)).list.all() & (own.list.len() > 0)


def find_terms(arguments: pl.DataFrame, listed: pl.DataFrame) -> pl.Series:
    """The `term` of each argument, or null. One that is `cased` is found only where the text has a capital.

    Arguments have head, entity, start, end, phrase_start, phrase_end and sentence_text.
    """
    found = pl.Series("term", [None] * arguments.height, pl.String)
    if listed.is_empty() or arguments.is_empty():
        return found
    terms = {(identity(term)[0], cased): term for term, cased in listed.select("term", "cased").iter_rows()}
    longest = max(key.count(" ") for key, _ in terms)

    def term_of(*place: object) -> str | None:
        for words in _readings(longest, *place):  # type: ignore[arg-type]
            key = (written := " ".join(words)).lower()
            if term := (written != key and terms.get((key, True))) or terms.get((key, False)):
                return term
        return None

    wanted = possible(arguments["head"], listed["term"]) & arguments["entity"].ne_missing("proposition")
    rows = arguments.filter(wanted).select(
        pl.col("sentence_text").fill_null(""),
        "head",
        pl.col("entity").is_not_null(),
        "start",
        "end",
        pl.coalesce("phrase_start", "start"),
        pl.coalesce("phrase_end", "end"),
    )
    return found.scatter(wanted.arg_true(), pl.Series([term_of(*row) for row in rows.iter_rows()], dtype=pl.String))


def _readings(
    most: int, text: str, head: str, named: bool, start: int, end: int, first: int, last: int
) -> Iterator[list[str]]:
    """The head with up to `most` of the words around it, longest first. A name counts whole."""
    if named and (at := text.find(head, max(end - len(head), 0), start + len(head))) >= 0:
        start, end = at, at + len(head)
    before, after = re.findall(_WORD, text[first:start]), re.findall(_WORD, text[end:last])
    written = text[start:end].lower() if head.islower() else head  # a sentence's first capital makes no name
    forms = [re.findall(_WORD, form) for form in dict.fromkeys((written, head)) if form]
    for size in range(min(most, len(before) + len(after)), -1, -1):
        for left in range(min(size, len(before)), max(size - len(after), 0) - 1, -1):
            for form in forms:
                yield [*before[len(before) - left :], *form, *after[: size - left]]
