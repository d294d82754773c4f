"""The two papers' mathematics, beside scikit-learn and the original AutoClass."""

import shutil
import subprocess
import time

import numpy as np
import polars as pl
from scipy.special import rel_entr
from sklearn.cluster import SpectralClustering

from bench.harness import Bench, say, seconds
from lexdb.clustering import autoclass
from lexdb.clustering.divergence import SKEW, skew_kernel
from lexdb.clustering.spectral import RESTARTS, mncut
from lexdb.evaluation.verbs import Gold, read_gold, score
from lexdb.induction import paper_types
from lexdb.induction.evidence import evidence_of
from lexdb.induction.slot_counts import SlotCounts
from lexdb.induction.verb_features import Features
from lexdb.store.database import open_lexicon

VERBS, CLASSES, TRIES = 2000, 50, 10
REL_ERROR = 0.06  # AutoClass refuses an error as large as lexdb's least deviation


def spectral(bench: Bench) -> None:
    with (
        open_lexicon(bench.built("part").database.url) as connection,
        evidence_of(connection, "default") as evidence,
    ):
        verbs = evidence.lemmas.sort("count", "lemma", descending=True).head(VERBS)["lemma"]
        counts = Features(evidence, verbs, CLASSES, 0).counts("F11").matrix
    verbs, counts = verbs.filter(counts.sum(axis=1) > 0), counts[counts.sum(axis=1) > 0]

    began = time.perf_counter()
    labels = mncut(skew_kernel(counts), CLASSES, 0)
    ours, began = time.perf_counter() - began, time.perf_counter()
    shares = counts.toarray().astype(float) / counts.sum(axis=1)[:, None]
    skew = np.array([rel_entr(row, SKEW * shares + (1 - SKEW) * row).sum(axis=1) for row in shares])
    kernel = np.exp(-(skew + skew.T) / 2)
    plain = SpectralClustering(CLASSES, affinity="precomputed", n_init=RESTARTS, random_state=0).fit_predict(kernel)
    theirs = time.perf_counter() - began
    say(
        f"kernel and MNCut, {counts.shape[0]} verbs × {counts.shape[1]}",
        f"{ours:.1f} s",
        f"plainly {theirs:.1f} s",
        f"{theirs / ours:.1f} times as fast",
    )
    for path in sorted((bench.data / "gold").glob("verbs-*.tsv")):
        gold = Gold({verb: label for verb, label in read_gold(path).classes.items() if verb in verbs}, 0)
        scores = [score(gold, pl.DataFrame({"lemma": verbs, "class_id": own})).f for own in (labels, plain)]
        say(f"F on the {len(gold.classes)} of them in {path.name}", f"{scores[0]:.1f}", f"plainly {scores[1]:.1f}")


def mixture(bench: Bench) -> None:
    """On the finance corpus's slots with five fillers or more. Both partitions are scored by one formula."""
    if not shutil.which("autoclass"):
        say("autoclass", "not measured: install Debian's autoclass package")
        return
    with (
        open_lexicon(bench.built("finance").database.url) as connection,
        evidence_of(connection, "default") as evidence,
    ):
        pairs = paper_types.paper_pairs(evidence).filter(pl.col("count").sum().over("verb", "slot") >= 5)
    matrix = SlotCounts.of(pairs, pairs["filler"].unique().sort()).matrix
    counts = matrix[:, paper_types.attributes(matrix, 100, "frequency")].toarray()
    found = []
    ours = seconds(lambda: found.append(autoclass.autoclass(counts, 0, TRIES)), repeats=9)

    columns = range(counts.shape[1])
    files = {
        "hd2": f"num_db2_format_defs 2\nnumber_of_attributes {len(columns)}\nseparator_char ' '\n"
        + "".join(f'{n} real scalar "a{n}" zero_point 0.0 rel_error {REL_ERROR}\n' for n in columns),
        "db2": "".join(" ".join(map(str, row + 1)) + "\n" for row in counts),
        "model": f"model_index 0 1\nsingle_normal_cn {' '.join(map(str, columns))}\n",
        "s-params": f"max_n_tries = {TRIES}\nforce_new_search_p = true\ninteractive_p = false\n"
        "break_on_warnings_p = false\n",
        "r-params": 'report_mode = "data"\nreport_type = "xref_case"\nbreak_on_warnings_p = false\n',
    }
    for suffix, content in files.items():
        (bench.scratch / f"m.{suffix}").write_text(content)

    def original(mode: str, *suffixes: str) -> None:
        command = ["autoclass", mode, *(f"./m.{suffix}" for suffix in suffixes)]
        subprocess.run(command, cwd=bench.scratch, stdin=subprocess.DEVNULL, capture_output=True, check=True)

    theirs = seconds(lambda: original("-search", "db2", "hd2", "model", "s-params"))
    original("-reports", "results-bin", "search", "r-params")
    cases = (bench.scratch / "m.case-data-1").read_text().partition("DATA_CASE_TO_CLASS")[2].splitlines()
    labels = np.array([int(line.split()[1]) for line in cases if line[:1].isdigit()])
    say(
        f"mixture, {TRIES} tries on {counts.shape[0]} × {counts.shape[1]}",
        f"{ours:.2f} s",
        f"autoclass {theirs:.1f} s",
        f"{theirs / ours:.0f} times as fast",
    )
    for name, own in (("lexdb", found[0].members.argmax(axis=1)), ("autoclass", labels)):
        say(
            f"fit of {name} (higher is better)",
            f"{autoclass.score_of(counts, own):,.0f}",
            f"{np.unique(own).size} classes",
        )
