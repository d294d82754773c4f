"""Derive the two WordNet tables in lexdb/induction/data from WordNet 3.0's database files.

python scripts/wordnet_tables.py /usr/share/wordnet lexdb/induction/data
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from lexdb.compression import zstd


def records(path: Path) -> Iterator[list[str]]:
    return (line.split(" | ")[0].split() for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def synsets(path: Path) -> dict[str, tuple[list[str], str | None]]:
    """Each synset's words, and its first hypernym."""
    found = {}
    for fields in records(path):
        size = int(fields[3], 16)
        pointers = fields[5 + 2 * size :]
        found[fields[0]] = (
            fields[4 : 4 + 2 * size : 2],
            pointers[pointers.index("@") + 1] if "@" in pointers else None,
        )
    return found


def senses(path: Path) -> dict[str, list[str]]:
    """Each word's synsets, commonest first."""
    return {fields[0]: fields[-int(fields[2]) :] for fields in records(path)}


def hypernyms(folder: Path) -> Iterator[str]:
    """Each common noun with the names of its first sense's hypernyms, nearest first."""
    nouns = synsets(folder / "data.noun")
    for noun, (first, *_) in senses(folder / "index.noun").items():
        words, above = nouns[first]
        if noun.isalpha() and noun in words:
            names = [words[0]]
            while above:
                words, above = nouns[above]
                names.append(words[0])
            yield f"{noun}\t{' '.join(names)}"


def synonyms(folder: Path) -> Iterator[str]:
    """Each verb with the other members of its synsets; a bar ends each synset."""
    verbs = synsets(folder / "data.verb")
    for verb, own in senses(folder / "index.verb").items():
        groups = [" ".join(word.lower() for word in verbs[sense][0] if word.lower() != verb) for sense in own]
        if any(groups):
            yield f"{verb}\t{'|'.join(filter(None, groups))}"


def main(folder: Path, target: Path) -> None:
    for table in (hypernyms, synonyms):
        (target / f"{table.__name__}.tsv.zst").write_bytes(zstd.compress("\n".join(table(folder)).encode(), 19))
    lines = (folder / "index.verb").read_text("utf-8").splitlines()
    notice = [line.strip().partition(" ")[2] for line in lines if line.startswith(" ")]
    (target / "WORDNET-NOTICE.txt").write_text("\n".join(notice) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
