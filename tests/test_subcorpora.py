"""Metadata, the corpora that are chosen by it, and sentences that recur."""

import json
from dataclasses import replace

import pytest

import lexdb
from lexdb.readers.formats import FORMATS
from lexdb.store import parses
from tests.corpus import clause, conllu

RAISE, FALL = conllu(clause("bank", "raise", "rate")), conllu(clause("price", "fall"))
AGAIN = " again/again/RB/3/advmod" * 5
LONG, OTHER = conllu(clause("firm", "reserve", "right") + AGAIN), conllu(clause("mill", "cut", "wage") + AGAIN)


def document(name, text, **metadata):
    return f"# newdoc id = {name}\n" + "".join(f"# meta::{k} = {v}\n" for k, v in metadata.items()) + text


NEWS = [
    document("a", RAISE + LONG, genre="news", date="1999-12-31"),
    document("b", FALL + LONG + OTHER, genre="blog", date="2004-02-01"),
    document("c", OTHER + RAISE, genre="news", date="2010"),
    document("d", FALL, genre="letter", date="undated"),
]


def counts(cli, *arguments):
    verbs = dict(cli.rows("select verb, count from verbs", *arguments))
    assert verbs == dict(cli.rows("select verb, count(*) from verb_uses group by 1", *arguments))
    assert sum(verbs.values()) == sum(row["uses"] for row in cli.json("corpora", "show", *arguments))
    return verbs


def test_fields_columns_and_comments_are_kept(cli, write):
    records = [{"id": 7, "text": "Prices fell.", "tags": ["a"], "score": float("nan")}, {"text": "Wages rose.", "n": 2}]
    paths = [
        write("a", "\n".join(map(json.dumps, records))),
        write("b.csv", "text,genre\nRents rose.,blog\nFees rose.,\n"),
        write("c.md", "---\ntitle: Tolls\n---\nTolls rose."),
        write("d", NEWS[0]),
        write("e", RAISE),
    ]
    cli.ok("ingest", *paths)
    assert cli.rows("select document, metadata from documents order by source, sentence") == [
        ("7", {"tags": ["a"]}), (None, {"n": 2}), (None, {"genre": "blog"}), (None, {}), (None, {"title": "Tolls"}),
        ("a", {"genre": "news", "date": "1999-12-31"}), (None, {}),
    ]  # fmt: skip
    assert cli.json("examples", "fall")[0]["metadata"] == {"tags": ["a"]}
    assert "genre: news" in cli.ok("examples", "reserve").out


def test_a_table_describes_files_now_or_later(cli, write, tmp_path):
    write("in/x/a.conllu", NEWS[0]), write("in/y/a.conllu", FALL), write("in/b.conllu", RAISE)
    table = write("in/about.csv", "Our files\n\nGenre;File\nfable;x/a.conllu\n;y\\a\nplay;gone.txt\n")
    message = cli.ok("ingest", tmp_path / "in", "--metadata", table).err
    assert "no row for 1 of the files: b.conllu" in message
    assert "name no file that was read: gone.txt" in message
    cli.ok("ingest", tmp_path / "in/b.conllu", "--metadata", write("more.tsv", "file\tGenre\nb\tsong\n"))
    assert cli.rows("select metadata->>'Genre' from documents order by source") == [("song",), ("fable",), (None,)]
    assert "names none" in cli.fails("ingest", write("c", LONG), "--metadata", table)
    assert "second row for c at line 3" in cli.fails(
        "ingest", write("c", LONG), "--metadata", write("t", "file,n\nc,1\nc,2")
    )


@pytest.mark.parametrize(
    ("where", "chosen"),
    [
        (["genre=news"], [0, 2]),
        (["genre=blog", "genre=Letter"], [1, 3]),
        (["date=2000..2010"], [1, 2]),
        (["date=..1999"], [0]),
        (["date>=2004-02", "genre=news"], [2]),
        (["date=2004"], [1]),
    ],
)
def test_a_subset_is_as_if_its_documents_were_ingested_alone(cli, write, monkeypatch, where, chosen):
    monkeypatch.setitem(FORMATS, "conll", replace(FORMATS["conll"], piece_size=700))
    cli.ok("ingest", write("all", "".join(NEWS)))
    cli.ok("ingest", write("some", "".join(NEWS[n] for n in chosen)), "--corpus", "alone")
    cli.ok("corpora", "subset", "part", *(f"--where={condition}" for condition in where))
    query = (
        "select document, text from verb_uses where (document, sentence) in (select document, sentence from documents)"
    )
    assert set(cli.rows(query, "--corpus", "part")) == set(cli.rows(query, "--corpus", "alone"))
    cli.ok("corpora", "remove", "default", "--yes")
    for _ in range(2):
        part, alone = cli.contents("part"), cli.contents("alone")
        assert [part[0], *part[2:]] == [alone[0], *alone[2:]]
        cli.ok("reanalyse", "--corpus", "part")
    assert len({(row["sentences"], row["tokens"], row["uses"]) for row in cli.json("corpora")}) == 1


@pytest.mark.parametrize(
    ("name", "where", "message"),
    [
        ("x", "year=1999", "Choose from: date, genre"),
        ("x", "genre=poem", "are: news, blog, letter"),
        ("x", "genre", "KEY=VALUE"),
        ("x", "date>May", "no number or date"),
        ("default", "genre=news", "already"),
    ],
)
def test_a_mistaken_subset_makes_nothing(cli, write, name, where, message):
    cli.ok("ingest", write("all", "".join(NEWS)))
    assert message in cli.fails("corpora", "subset", name, "--where", where)
    assert len(cli.json("corpora")) == 1


def test_a_long_sentence_counts_once_and_a_short_one_every_time(cli, write):
    assert "2 of the repeats" in cli.ok("ingest", write("a", LONG + RAISE + LONG), write("b", RAISE + LONG)).err
    assert lexdb.connect(cli.url).ingest(write("c", LONG + FALL)).uncounted == 1
    assert cli.rows("select count(*) from sentence") == [(7,)]
    for _ in range(2):
        assert counts(cli) == {"reserve": 1, "raise": 2, "fall": 1}
        cli.ok("reanalyse")
    with lexdb.connect(cli.url) as lexicon:
        (blocks,) = parses.stored(lexicon._session.connection, [row["id"] for row in lexicon.sources()])
    assert parses.unpacked(blocks).lengths.tolist() == [10, 5, 0, 5, 0, 0, 3]


def test_every_copy_can_be_counted(cli, write):
    cli.ok("ingest", write("a", LONG * 3), "--count-repeats")
    cli.ok("ingest", write("b", LONG))
    cli.ok("reanalyse")
    assert counts(cli) == {"reserve": 3}


def test_when_the_copy_that_counted_goes_the_next_counts(cli, write):
    paths = write("a", LONG + OTHER), write("b", RAISE + LONG + LONG), write("c", LONG + FALL)
    cli.ok("ingest", *paths)
    for left in (1, 2):
        cli.ok("corpora", "remove", "--source", paths[left - 1], "--yes")
        cli.ok("ingest", *paths[left:], "--corpus", f"last {left}")
        assert cli.contents() == cli.contents(f"last {left}")
    assert counts(cli) == {"reserve": 1, "fall": 1}


def test_replacing_a_file_leaves_each_long_sentence_counted_once(cli, write):
    cli.ok("ingest", write("b", LONG + OTHER))
    cli.ok(
        "ingest", write("a.jsonl", '{"text": "Tolls rose."}'), write("new", OTHER), write("b", LONG + FALL), "--replace"
    )
    assert counts(cli) == {"reserve": 1, "cut": 1, "fall": 1, "rise": 1}


def test_a_file_that_is_refused_claims_no_sentence(cli, write, monkeypatch):
    monkeypatch.setitem(FORMATS, "conll", replace(FORMATS["conll"], piece_size=300))
    cli.fails("ingest", write("a", LONG + RAISE * 9 + conllu("a/a/DT/2/det b/b/NN/1/dep")), write("b", LONG))
    assert counts(cli) == {"reserve": 1}


def test_parse_writes_the_metadata_for_a_later_ingest(cli, write):
    paths = (
        write("a.csv", "text,genre\nRents rose.,blog\nFees rose.,news\n"),
        write("b.md", "---\ntitle: Tolls\n---\nTolls rose."),
    )
    cli.ok("ingest", write("parsed", cli.ok("parse", *paths).out))
    assert cli.rows("select metadata from documents order by sentence") == [
        ({"genre": "blog"},),
        ({"genre": "news"},),
        ({"title": "Tolls"},),
    ]
