"""What an argument counts as in the models: its head, or for a name, quantity or clause its class."""

import polars as pl

from lexdb.grammar.lists import WORDS

PROPOSITION = "<proposition>"
UNCLASSED_NAME = "<name>"
NAME_CLASSES = ["<person>", "<organisation>", "<place>"]


def filler() -> pl.Expr:
    """From `head` and `entity`. Null for "it", "they" and the like, which are no evidence of a type."""
    head = pl.col("head")
    common = pl.when(~head.is_in(WORDS["vague"]) & head.str.contains(r"^\p{L}")).then(head)
    return pl.coalesce("<" + pl.col("entity") + ">", common).alias("filler")


def filler_of_word(lemma: str) -> str:
    """The filler that a lemma is when it stands alone."""
    return "<date>" if lemma in WORDS["time"] else "<person>" if lemma in WORDS["personal"] else lemma
