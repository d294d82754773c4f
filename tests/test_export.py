"""Exports, and that corpus text stays text in each of them."""

import csv
import io
import json
import zipfile
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import polars as pl
import pytest

from lexdb.model.archive import VERSION, read_archive
from lexdb.model.ontology import ONTOLOGY
from tests.corpus import clause, conllu

HOSTILE = [
    "=cmd|'x'!A1",
    '"=1+1"',
    "<script>alert(1)<script>",
    "\x1b[31mred",
    "[bold]x",
    "a');drop",
    "$\\frac{$",
    "{0}",
]


@pytest.fixture
def hostile(built, write):
    sentences = [clause("worker", "eat", noun) for noun in HOSTILE] + [
        clause("worker", verb, "soup") for verb in HOSTILE
    ]
    built.ok("ingest", write("hostile", conllu(*sentences * 30)))
    built.ok("build")
    built.ok("types", "rename", "Food", "<b>it's $x^$ (a,b):")
    return built


def test_a_lexicon_moves_whole(built, write, tmp_path):
    path, text = tmp_path / "mine.lexdb", write("new", conllu(clause("report", "raise", "doubt")))
    built.ok("types", "rename", "Money", "Mine")
    built.ok("export", path)
    built.ok("import", path, "--corpus", "copy")
    assert built.lexicon("copy") == built.lexicon()
    assert built.contents("copy") == [rows if n in (0, 4, 5) else [] for n, rows in enumerate(built.contents())]
    assert built.json("type-text", text, "--corpus", "copy") == built.json("type-text", text)
    assert built.json("examples", "raise", "--pattern", 1, "--corpus", "copy") == []
    assert "already a corpus" in built.fails("import", path)
    assert "imported" in built.fails("build", "--corpus", "copy")
    assert "imported" in built.fails("ingest", text, "--corpus", "copy")


def counts_in(path):
    """Each table of counts in a lexicon file: its columns, and the sum of each cell."""
    tables = read_archive(path)[1]
    cells = {"verb": ["scfs"], "argument_head": ["heads"], "head_verb": ["verbs", "slots"]}
    return {
        name: (
            tables[name].columns,
            set(
                tables[name]
                .explode("counts", *listed)
                .group_by(pl.exclude("total", "counts"))
                .sum()
                .drop("total")
                .rows()
            ),
        )
        for name, listed in cells.items()
    }


def test_a_file_of_the_first_format_opens_whole(cli, tmp_path):
    """The file was exported by version 0.3.0, from made-up sentences in two loads."""
    old = Path(__file__).parent / "data/format_1.lexdb"
    cli.ok("import", old)
    cli.ok("export", tmp_path / "again.lexdb")
    stored = counts_in(old)
    assert counts_in(tmp_path / "again.lexdb") == stored
    assert {("café", row["verb"], row["slot"], row["count"]) for row in cli.json("search", "café")} == {
        cell for cell in stored["head_verb"][1] if cell[0] == "café"
    }


def test_the_bundled_lexicon_is_an_ordinary_export(cli):
    cli.ok("import", files("lexdb.model") / "data" / "english.lexdb")
    assert {row["name"] for row in cli.json("types")} >= set(ONTOLOGY.names)


def test_a_newer_or_damaged_file_is_refused(cli, write):
    for version, message in ((VERSION + 1, "newer lexdb"), (1, "lacks part")):
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as opened:
            opened.writestr("manifest.json", json.dumps({"format": "lexdb lexicon", "version": version}))
        assert message in cli.fails("import", write("new.lexdb", archive.getvalue()))
    assert "not a lexicon" in cli.fails("import", write("cut.lexdb", archive.getvalue()[:40]))
    assert cli.json("corpora") == []


def test_tables_hold_no_formulas_and_lose_nothing(hostile, tmp_path):
    hostile.ok("export", "--table", "argument_heads", tmp_path / "heads.tsv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "heads.tsv").read_text()), delimiter="\t"))
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "@"))]
    assert "'=cmd|'x'!a1" in {row["head"] for row in rows}
    exact = hostile.json("export", "--table", "argument_heads")
    assert len(exact) == len(rows)
    assert {word.lower() for word in HOSTILE} <= {row["head"] for row in exact}


def test_no_escape_code_reaches_the_terminal(hostile, write):
    text = write("new", conllu(*(clause("worker", "eat", noun) for noun in HOSTILE)))
    for command in (
        ["show", "eat"],
        ["examples", "eat", "-n", 500],
        ["sql", "select * from verbs"],
        ["type-text", text],
    ):
        out = hostile.ok(*command).out
        assert "\x1b" not in out
        assert "\\x1b[31mred" in out
    assert "[bold]x" in out


def test_newick_quotes_its_names(hostile):
    tree = hostile.ok("export", "--format", "newick").out
    assert "'<b>it''s $x^$ (a,b):':" in tree
    assert tree.endswith(");\n")


def test_pictures(hostile, tmp_path):
    hostile.ok("plot", "types", "-o", tmp_path / "types.svg")
    hostile.ok("plot", "frames", "eat", HOSTILE[6], "-o", tmp_path / "frames.svg")
    hostile.ok("plot", "frames", "eat", "-o", tmp_path / "frames.png")
    assert "<b>it's $x^$" in "".join(ElementTree.parse(tmp_path / "types.svg").getroot().itertext())
    assert HOSTILE[6] in "".join(ElementTree.parse(tmp_path / "frames.svg").getroot().itertext())
    assert (tmp_path / "frames.png").read_bytes().startswith(b"\x89PNG")
    assert ".svg or .png" in hostile.fails("plot", "types", "-o", tmp_path / "types.gif")


def test_the_html_page_is_self_contained_and_escaped(hostile, write):
    page = hostile.ok(
        "type-text", write("new.txt", "Workers ate soup. <script>alert(1)</script>"), "--format", "html"
    ).out
    assert ">soup</mark>" in page
    assert "&lt;script&gt;" in page
    assert not any(unsafe in page for unsafe in ("<script", "<b>", "http://", "https://", "src="))


@pytest.mark.parametrize(
    "command",
    [
        ["export", "a.lexdb"],
        *(["export", name] for name in ("a.nwk", "a.xml", "a.ttl", "a.html")),
        *(["export", "--table", "verbs", name] for name in ("a.txt", "a.csv", "a.jsonl")),
        *(["plot", "types", "-o", name] for name in ("a.svg", "a.png")),
        ["plot", "frames", "eat", "-o", "a.svg"],
    ],
)
def test_only_a_file_of_the_same_kind_is_replaced(built, write, command):
    mine = '{"corpus": "a", "verb": "b", "text": "Mine."}\n'
    command = [*command[:-1], path := write(command[-1], mine)]
    assert "--force" in built.fails(*command)
    assert path.read_text() == mine
    built.ok(*command, "--force")
    built.ok(*command)
    assert b"Mine." not in path.read_bytes()


def test_csv_is_csv(hostile, tmp_path):
    hostile.ok("export", "--table", "semantic_types", tmp_path / "a.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text())))
    assert [row["type"] for row in rows] == [row["type"] for row in hostile.json("export", "--table", "semantic_types")]
    hostile.ok("export", "--table", "argument_heads", tmp_path / "a.csv")
    assert {'"=1+1"', "'=cmd|'x'!a1"} < {
        row["head"] for row in csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text()))
    }


@pytest.mark.parametrize(
    "given",
    [
        ["x.pdf"],
        ["x.txt"],
        ["x.xml", "--format", "ontolex"],
        ["x.tsv.gz", "--table", "verbs"],
        ["x.csv", "--table", "verbs", "--format", "tsv"],
    ],
)
def test_an_ending_that_contradicts_the_format_is_refused(built, tmp_path, given):
    assert "contradicts" in built.fails("export", tmp_path / given[0], *given[1:])
    assert not (tmp_path / given[0]).exists()


@pytest.mark.parametrize("format_name", ["conllu", "brat", "html"])
@pytest.mark.parametrize(
    "text", [conllu(clause("worker", "eat", "so\x1b\x9b\u202eup")), "Workers ate the so\x1b\x9b\u202eup."]
)
def test_no_control_character_reaches_a_written_format(built, write, format_name, text):
    out = built.ok("type-text", write("new", text), "--format", format_name).out
    assert "so\ufffd" in out
    assert not set(out) & set("\x1b\x85\x9b\u202e")
