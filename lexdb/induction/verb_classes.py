"""Verb classes, by the default method or by either of Sun & Korhonen's."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

import numpy as np
import polars as pl
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import silhouette_score

from lexdb.base.columns import as_lists
from lexdb.base.errors import LexdbError
from lexdb.clustering import spectral
from lexdb.clustering.divergence import skew_kernel
from lexdb.clustering.kmeans import by_size
from lexdb.clustering.pairwise import pairwise
from lexdb.grammar.fillers import PROPOSITION
from lexdb.grammar.inventory import frames
from lexdb.induction.evidence import Evidence, TooLittleError
from lexdb.induction.verb_features import Features, Thresholds
from lexdb.store.runs import Result

PAPER_METHODS = {"mncut": spectral.mncut, "pairwise": pairwise}
_MOST_VERBS = 4000  # that form the classes, and as many again attached
_SILHOUETTE_TIE = 0.05
_NEIGHBOURS, _VOTERS = 12, 5
_TYPICAL_CLASS, _TYPICAL_FAMILY = 12, 32  # verbs


def vocabulary(evidence: Evidence, wanted: Sequence[str] | None) -> pl.DataFrame:
    """`lemma` and `count`, in order, with three flags.

    `trusted` verbs shape the vector space, `core` verbs form the classes, and `chosen` ones get a class.
    """
    verbs = evidence.lemmas
    count, rank = pl.col("count"), pl.col("count").rank("ordinal", descending=True)
    least = np.clip(np.sqrt(evidence.size) // 25, 2, 50)
    trusted = (count >= min(least, 20)) & (rank <= 2 * _MOST_VERBS)
    if wanted is None:
        chosen = (count >= max(least // 5, 1)) & (rank <= 2 * _MOST_VERBS)
        core = (count >= least) & (rank <= _MOST_VERBS)
    else:
        chosen = pl.col("lemma").is_in(list(wanted))
        core = chosen & (count >= pl.min_horizontal(min(least, 20), count.filter(chosen).median() // 4))
    return verbs.with_columns(trusted=trusted | core, core=core, chosen=chosen).filter(
        pl.col("trusted") | pl.col("chosen")
    )


def cluster_verbs(
    evidence: Evidence,
    picture: Callable[[pl.Series, np.ndarray], np.ndarray] | None,
    seed: int,
    wanted: Sequence[str] | None = None,
    classes: int | None = None,
    method: str = "views",
    features: str = "F15",
    thresholds: Thresholds | None = None,
) -> Result:
    """The default method, `views`, needs the `picture` of `verb_vectors`, and the paper's need `features`."""
    verbs = vocabulary(evidence, wanted)
    if picture is None and wanted is not None:
        verbs = verbs.with_columns(core="chosen")  # the paper clusters every verb that it is given
    chosen = verbs.filter("chosen")
    core = chosen["core"].to_numpy()
    if core.sum() < max(classes or 0, 2 if classes else 4):
        raise TooLittleError(
            f"Only {core.sum()} {'of these verbs occur' if wanted else 'verbs recur'} often enough, "
            f"which is too little to cluster into {classes or 'several'} classes. "
            f"Ingest more text{', or lower -k' if classes else ''}."
        )
    parameters: dict[str, object] = {"classes": classes, "verbs": wanted and sorted(wanted)}
    families = None
    if picture is not None:
        vectors = picture(verbs["lemma"], verbs["trusted"].to_numpy())[verbs["chosen"].to_numpy()]
        similarity = vectors @ vectors[core].T
        if classes:
            labels = by_rank_graph(similarity[core], classes, seed)
        else:
            labels, families = two_levels(similarity[core])
    elif method in PAPER_METHODS:
        thresholds = thresholds or Thresholds()
        expected = classes or max(2, core.sum() // _TYPICAL_CLASS)
        counts = Features(evidence, chosen["lemma"], expected, seed, thresholds).counts(features).matrix
        if not counts.nnz:
            raise TooLittleError(
                f"No feature of {features} passes the thresholds. Lower --min-frequency or --min-verbs."
            )
        similarity = skew_kernel(counts)[:, core]
        classes = classes or by_rank_graph(similarity[core], None, seed).max() + 1
        labels = PAPER_METHODS[method](similarity[core], classes, seed)
        parameters |= {"features": features} | {k: v and str(v) for k, v in asdict(thresholds).items() if v is not None}
    else:
        raise LexdbError(f"There is no method '{method}' for verbs. Choose from views, mncut, pairwise.")
    members = _members(chosen, similarity, labels := by_size(labels))
    if families is not None:
        members = members.with_columns(
            family=pl.col("class_id").replace_strict(dict(zip(labels + 1, by_size(families) + 1, strict=True)))
        )
    summary = {
        "verbs": members.height,
        "classes": members["class_id"].n_unique(),
        "attached": int((~core).sum()),
    }
    missing = {"missing": sorted(set(wanted) - set(chosen["lemma"]))} if wanted else {}
    tables = {"verb_member": members, "verb_class": _described(evidence, members, chosen)}
    return Result("verbs", method, seed, tables, parameters, summary | missing)


def two_levels(similarity: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Classes, and families of them, by average linkage. It draws no lots, so more text changes little."""
    joins = linkage(squareform((1 - similarity).clip(0), checks=False), "average")
    classes = max(len(similarity) / _TYPICAL_CLASS, np.sqrt(len(similarity)))
    return fcluster(joins, round(classes), "maxclust"), fcluster(
        joins, round(classes * _TYPICAL_CLASS / _TYPICAL_FAMILY), "maxclust"
    )


def by_rank_graph(similarity: np.ndarray, classes: int | None, seed: int) -> np.ndarray:
    """MNCut on the graph of neighbour ranks.

    Without `classes`, it takes the greatest number whose silhouette is the best, or nearly.
    """
    size, graph = len(similarity), spectral.rank_graph(similarity)
    restarts = int(np.clip(10_000 // size, 2, spectral.RESTARTS))
    if classes:
        return spectral.mncut(graph, classes, seed, restarts)
    candidates = np.unique(np.geomspace(max(2, size / 40), max(2, size / 8), 6).round().astype(int))
    eigenvectors = spectral.walk_eigenvectors(graph, candidates[-1])
    distance = (1 - similarity).clip(0)
    np.fill_diagonal(distance, 0)

    def silhouette(labels: np.ndarray) -> float:
        return silhouette_score(distance, labels, metric="precomputed") if 1 < np.unique(labels).size < size else -1

    tried = [spectral.cut(eigenvectors, count, seed, restarts) for count in candidates]
    scores = np.array([silhouette(labels) for labels in tried])
    return tried[np.flatnonzero(scores >= scores.max() - _SILHOUETTE_TIE * abs(scores.max()))[-1]]


def _members(verbs: pl.DataFrame, similarity: np.ndarray, core_labels: np.ndarray) -> pl.DataFrame:
    """A verb's strength is its mean similarity to its class. A rare verb joins the class of its nearest few."""
    core = verbs["core"].to_numpy()
    classes = np.eye(core_labels.max() + 1, dtype=np.float32)[core_labels]
    closeness = similarity @ classes / classes.sum(axis=0)
    others = similarity.copy()
    others[np.flatnonzero(core), np.arange(core.sum())] = -np.inf
    best = np.argsort(-others, axis=1, kind="stable")[:, : min(_NEIGHBOURS, core.sum() - 1)]
    votes, voters = np.zeros_like(closeness), best[:, :_VOTERS]
    np.add.at(votes, (np.arange(len(best))[:, None], core_labels[voters]), np.take_along_axis(others, voters, axis=1))
    labels = votes.argmax(axis=1)
    labels[core] = core_labels
    return verbs.select("lemma", attached=~pl.col("core")).with_columns(
        class_id=labels + 1,
        strength=closeness[np.arange(labels.size), labels].clip(0, 1),
        neighbours=as_lists(best, verbs["lemma"].filter(core)),
        similarities=as_lists(np.take_along_axis(others, best, axis=1)),
    )


def _described(evidence: Evidence, members: pl.DataFrame, verbs: pl.DataFrame) -> pl.DataFrame:
    core = members.join(verbs, "lemma").filter(~pl.col("attached"))
    central = (
        core.sort(-pl.col("strength") * pl.col("count").log1p(), "lemma")
        .group_by("class_id")
        .agg(central=pl.col("lemma").head(6))
    )
    names = {scf: frame.name for scf, frame in frames().items()}
    uses = evidence.frames.group_by("lemma", feature=pl.col("scf").replace_strict(names)).agg(len=pl.col("count").sum())
    fillers = evidence.pairs.filter(
        ~pl.col("filler").is_in([PROPOSITION, "<date>"]), pl.col("count").sum().over("filler") > 2
    )
    fillers = fillers.join(evidence.frames.select("verb", "lemma").unique(), "verb").join(core, "lemma", "semi")
    fillers = fillers.group_by("lemma", feature=pl.col("slot") + " " + pl.col("filler")).agg(len=pl.col("count").sum())
    return (
        central.join(
            _distinctive(uses, core, 3, 0.03).rename({"feature": "frames"}),
            "class_id",
            "left",
        )
        .join(_distinctive(fillers, core, 6, 0).rename({"feature": "preferences"}), "class_id", "left")
        .join(members.group_by("class_id").len("size"), "class_id")
        .with_columns(pl.col("frames", "preferences").fill_null([]))
        .sort("class_id")
    )


def _distinctive(counts: pl.DataFrame, members: pl.DataFrame, most: int, least: float) -> pl.DataFrame:
    """The features that add most to each class's divergence from all verbs. Each verb has an equal say."""
    rows = counts.join(members.select("lemma", "class_id", size=pl.len().over("class_id")), "lemma")
    rows = rows.with_columns(share=pl.col("len") / pl.col("len").sum().over("lemma"))
    within = rows.group_by("class_id", "feature").agg(pl.col("share").sum(), pl.col("size").first(), verbs=pl.len())
    own, usual = pl.col("share") / pl.col("size"), pl.col("share").sum().over("feature") / members.height
    scored = within.with_columns(score=(own * (own / usual).log() * pl.col("verbs")).round(6)).filter(
        own > 1.5 * usual, own >= least
    )
    return scored.sort(-pl.col("score"), "feature").group_by("class_id").agg(pl.col("feature").head(most))
