"""The company that words keep in the stored parses, so far as the jobs have a use for it."""

from dataclasses import dataclass

import polars as pl

from lexdb.grammar import contexts
from lexdb.grammar.explanations import explanations
from lexdb.grammar.graph import Graph
from lexdb.grammar.wordings import wordings
from lexdb.induction.evidence import Evidence
from lexdb.induction.idioms import PAIR, attracted
from lexdb.induction.matrices import hashed, of_contexts
from lexdb.induction.nouns import well_attested
from lexdb.model.classifier import classifier


@dataclass(frozen=True)
class Company:
    nouns: pl.DataFrame
    verbs: pl.DataFrame
    explanations: pl.DataFrame
    wordings: pl.DataFrame


def company_in(evidence: Evidence) -> Company:
    totals = evidence.pairs.group_by("filler").agg(pl.col("count").sum())
    trusted = totals["filler"].filter(well_attested(totals["count"].to_numpy())).implode()
    common, pairs = classifier().common_nouns.implode(), attracted(evidence.pairs).select(*PAIR, paired=True)

    def of_nouns(graph: Graph) -> pl.DataFrame:
        return hashed(of_contexts(contexts.noun_contexts(graph).filter(pl.col("word").is_in(trusted))))

    def of_names(graph: Graph) -> pl.DataFrame:
        return explanations(graph).filter(~pl.col("word").is_in(common))

    def of_pairs(graph: Graph) -> pl.DataFrame:
        """Of any other pair, only the noun's own wording matters."""
        rows = wordings(graph).join(pairs, PAIR, "left").filter(pl.col("paired") | pl.col("filler").is_in(trusted))
        return rows.with_columns(pl.when("paired").then(pl.col("verb", "slot", "modifier"))).drop("paired")

    return Company(*evidence.counted_in_parses([of_nouns, contexts.verb_contexts, of_names, of_pairs]))
