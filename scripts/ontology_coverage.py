"""Check that the ontology shares SemCor's common nouns out evenly. It fails if a node holds too many of them itself.

python -m scripts.ontology_coverage TRAINING_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
from scipy.stats import entropy

from lexdb.model.ontology import ONTOLOGY
from scripts import tagged_nouns
from scripts.wordnet import homes, opened

MOST, FEW = 0.05, 20


def main(folder: Path) -> None:
    wordnet = opened(folder / "wordnet.zip")
    synsets = list(wordnet.all_synsets("n"))
    home = dict(zip((synset.offset() for synset in synsets), homes(synsets), strict=True))
    nouns = [home[noun.offset] for noun in tagged_nouns.semcor(folder / "semcor.zip", wordnet) if not noun.named]
    counts = np.bincount(nouns, minlength=len(ONTOLOGY))
    shares, totals = counts / counts.sum(), counts @ ONTOLOGY.under
    print(f"{len(nouns):,} nouns in {len(ONTOLOGY)} nodes, as even as {np.exp(entropy(shares)):.0f} equal ones")
    print("Fullest:", ", ".join(f"{ONTOLOGY.names[node]} {shares[node]:.1%}" for node in np.argsort(-shares)[:10]))
    print(f"Under {FEW} nouns:", ", ".join(ONTOLOGY.names[node] for node in np.flatnonzero(totals < FEW)))
    if shares.max() > MOST:
        sys.exit(f"A node holds over {MOST:.0%} of the nouns. Give it children.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
