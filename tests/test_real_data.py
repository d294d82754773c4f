"""Checks on real parser output, in the folder that LEXDB_DATA names."""

import gzip
import os
from itertools import zip_longest
from operator import ne
from pathlib import Path

import conllu as reference
import pytest

PARSERS = Path(os.environ.get("LEXDB_DATA", "")) / "parsers"
pytestmark = pytest.mark.skipif(not os.environ.get("LEXDB_DATA"), reason="LEXDB_DATA is not set")


def test_every_file_ingests_with_no_format_named_and_reanalyses_alike(cli):
    cli.ok("ingest", PARSERS, "--count-repeats")  # several parsers read one text
    sources = cli.json("corpora", "show")
    assert len(sources) == sum(path.is_file() for path in PARSERS.rglob("*"))
    assert all(source["uses"] > source["tokens"] / 20 for source in sources if source["tokens"] > 100)
    assert {source["sentences"] for source in sources if "pnp_1000" in source["source"]} == {451}
    fresh = cli.contents()
    cli.ok("reanalyse")
    again = cli.contents()
    differing = [pair for old, new in zip(fresh, again, strict=True) for pair in zip_longest(old, new) if ne(*pair)]
    assert differing[:3] == []  # pytest would take minutes to show how the whole tables differ


def test_four_formats_of_one_novel_agree(cli):
    cli.ok("ingest", *PARSERS.glob("*/pnp_1000*"), "--count-repeats")
    rows = cli.rows(
        "select source, sentence, verb, slot, lower(head) from verb_uses join arguments using (use_id, verb) where slot in ('subj', 'obj')"
    )
    rasp, xml, parseval, candc = (
        {row[1:] for row in rows if name in row[0]} for name in (".rasp", ".xml", ".parseval", ".cnc")
    )
    assert len(rasp & xml) > 0.98 * len(rasp)
    assert len(rasp & parseval) > 0.85 * len(rasp)
    assert len({row[1:] for row in rasp} & {row[1:] for row in candc}) > 0.6 * len({row[1:] for row in rasp})


def test_ud_counts_equal_the_conllu_librarys(cli):
    path = PARSERS / "conll" / "en_ewt-ud-dev.conllu.gz"
    cli.ok("ingest", path)
    sentences = reference.parse(gzip.decompress(path.read_bytes()).decode())
    words = [(s.metadata["sent_id"], token) for s in sentences for token in s if isinstance(token["id"], int)]
    (source,) = cli.json("corpora", "show")
    assert (source["sentences"], source["tokens"]) == (len(sentences), len(words))
    stored = set(cli.rows("select sent_id, position from verb_uses"))
    roots = {(name, t["id"]) for name, t in words if t["upos"] == "VERB" and t["deprel"] == "root"}
    assert len(roots - stored) <= len(roots) / 200
    assert stored <= {
        (name, t["id"]) for name, t in words if t["xpos"].startswith("VB") or t["upos"] in ("VERB", "AUX")
    }
