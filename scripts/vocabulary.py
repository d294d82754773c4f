"""Derive the tables of lexdb/base/data from LemmInflect's dictionary and from parsed English.

python scripts/vocabulary.py CORPUS...
"""

import csv
import gzip
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import polars as pl

from lexdb.base.compression import zstd
from lexdb.readers.batches import read_files

DATA = Path(__file__).parent.parent / "lexdb/base/data"


def dictionary_rows(name: str) -> Iterator[list[str]]:
    return csv.reader(gzip.decompress((files("lemminflect") / "resources" / name).read_bytes()).decode().splitlines())


def dictionary() -> pl.DataFrame:
    """Every reading of every form, the likeliest first."""
    rows = [(form, pos, lemma) for form, pos, own in dictionary_rows("lemma_lu.csv.gz") for lemma in own.split("/")]
    for lemma, pos, *cells in dictionary_rows("infl_lu.csv.gz"):
        rows += [(form, pos, lemma) for form in "/".join([lemma, *cells]).split("/")]
    table = pl.DataFrame(rows, ["form", "pos", "lemma"], orient="row").unique(maintain_order=True)
    return table.filter(pl.col("form").str.contains("^[a-z]+(-[a-z]+)*$")).sort("form", "pos", maintain_order=True)


def written(tokens: pl.DataFrame) -> pl.DataFrame:
    """How often each word and each pair is written, after a sentence's first word and outside headlines."""
    form = pl.col("form")
    prose = form.str.contains("^[a-z]").mean().over("sentence") > 0.4
    words = tokens.filter(prose).select("position", "form", pair=form.shift() + " " + form)
    found = pl.concat([words.filter(pl.col("position") > 1)["form"], words.filter(pl.col("position") > 2)["pair"]])
    return found.to_frame("form").filter(form.str.contains("^[A-Za-z]+( [A-Za-z]+)?$")).group_by("form").len("count")


def spellings(counts: pl.DataFrame, listed: pl.Series) -> pl.Series:
    """Common words in lower case, and with their capitals the words and pairs that mostly have them."""
    form, count = pl.col("form"), pl.col("count")
    counts = counts.group_by("form").agg(count.sum()).with_columns(key=form.str.to_lowercase())
    share = pl.when(pl.col("key").is_in(listed.implode())).then(0.9).otherwise(0.6)
    usual = counts.filter(count > share * count.sum().over("key"))
    common = form.str.contains("^[a-z]+$") & (count >= pl.when(form.str.len_chars() > 4).then(10).otherwise(400))
    name = form.str.contains(r"^\w*[A-Z]\w*$|^[A-Z]\w+ [A-Z]\w+$") & (count >= 5)
    return pl.concat([listed, counts.filter(common)["form"], usual.filter(name)["form"]]).unique().sort()


def main(paths: list[str]) -> None:
    listed = dictionary()
    counts = pl.concat(written(read.batch.tokens) for read in read_files(paths))
    tables = {
        "lemmas.tsv.zst": listed.filter(pl.col("pos").is_in(["noun", "verb", "adj"])).write_csv(separator="\t"),
        "spellings.txt.zst": "\n".join(spellings(counts, listed["form"])),
    }
    for name, text in tables.items():
        (DATA / name).write_bytes(zstd.compress(text.encode(), 19))


if __name__ == "__main__":
    main(sys.argv[1:])
