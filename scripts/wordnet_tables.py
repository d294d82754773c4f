"""Derive the table of verbs' synonyms in lexdb/induction/data from WordNet 3.0.

python -m scripts.wordnet_tables wordnet.zip lexdb/induction/data
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexdb.base.compression import zstd
from scripts.wordnet import opened


def synonyms(wordnet: Any) -> Iterator[str]:
    """Each verb with the other members of its synsets; a bar ends each synset."""
    for verb in wordnet.all_lemma_names("v"):
        synsets = dict.fromkeys(lemma.synset() for lemma in wordnet.lemmas(verb, "v"))
        groups = [" ".join(word.lower() for word in own.lemma_names() if word.lower() != verb) for own in synsets]
        if any(groups):
            yield f"{verb}\t{'|'.join(filter(None, groups))}"


def main(archive: Path, target: Path) -> None:
    (target / "synonyms.tsv.zst").write_bytes(zstd.compress("\n".join(synonyms(opened(archive))).encode(), 19))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
