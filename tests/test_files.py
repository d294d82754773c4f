"""Files as people save them."""

import bz2
import gzip
import lzma
import textwrap
from dataclasses import replace

import pytest

from lexdb.base.compression import zstd
from lexdb.base.errors import InputError
from lexdb.documents.paragraphs import paragraphs
from lexdb.readers import sources, tables
from lexdb.readers.batches import read_files
from lexdb.readers.pieces import pieces
from tests import corpus
from tests.test_reader_properties import WRITERS
from tests.test_readers import RASP_DIALECTS, RASP_XML

PARAGRAPH = 'The café raised its prices on Monday, and its owner said "we had no choice" at all. Regular customers in the town left.'
PROSE = f"Prices rise again\n{PARAGRAPH}\n"
CURLY = PROSE.replace('"we', "“we").replace('choice"', "choice”")


def parse_of(path):
    (read,) = read_files([path])
    return read.batch.tokens.select("sentence", "lemma", "tag").rows(), read.batch.edges.rows()


@pytest.mark.parametrize(
    "saved",
    [
        PROSE.replace("\n", "\r\n").encode(),
        PROSE.replace("\n", "\r").encode(),
        PROSE.encode("utf-8-sig"),
        CURLY.encode(),
        CURLY.encode("utf-16"),
        CURLY.encode("cp1252"),
        f"Prices rise again\n{textwrap.fill(PARAGRAPH, 50)}".encode(),
        f"Prices rise again\n\n{textwrap.fill(PARAGRAPH, 70)}\n\n\n".encode(),
        gzip.compress(PROSE.encode()),
        bz2.compress(PROSE.encode()),
        lzma.compress(PROSE.encode()),
        zstd.compress(PROSE.encode()),
    ],
    ids=range(12),
)
def test_however_text_is_saved_it_parses_alike(write, saved):
    assert parse_of(write("saved.gz", saved)) == parse_of(write("clean.txt", PROSE))


def test_one_enormous_line_is_cut_between_sentences():
    units = [unit.text for unit in paragraphs("The mill raised its prices. " * 20_000)]
    assert max(map(len, units)) <= 10_000
    assert all(unit.startswith("The mill") and unit.endswith("prices.") for unit in units)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_an_accent_far_into_a_file_decides_its_encoding(write, encoding):
    text = "Plain words here.\n" * 150_000 + "A café.\n" * 300_000
    source = sources.inspect("late", write("late", text.encode(encoding)))
    assert "".join(piece.text for piece in pieces(source)) == text


def cut_into(path, size, format_name=None):
    source = sources.inspect("x", path, format_name)
    return list(pieces(replace(source, format=replace(source.format, piece_size=size))))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_and_accents_survive_any_cut(write, encoding, line_end):
    text = "1\tcafé\tcafé\t_\tNN\t_\t0\troot\t_\t_\n\n" * 40
    path = write("x", text.replace("\n", line_end).encode(encoding))
    for size in range(40, 120, 8):
        cut = cut_into(path, size, "conll")
        assert "".join(piece.text for piece in cut) == text
        assert [piece.line for piece in cut[1:]] == [piece.line + piece.text.count("\n") for piece in cut[:-1]]


def test_text_without_any_break_is_cut_between_characters(write):
    cut = cut_into(write("x", "\ufeff" + "é€" * 500), 100, "text")
    assert len(cut) > 2
    assert "".join(piece.text for piece in cut) == "é€" * 500
    assert [piece.offset for piece in cut[1:]] == [piece.offset + len(piece.text) for piece in cut[:-1]]


def test_a_late_byte_of_another_encoding_is_reported_at_its_line(write):
    path = write("x", "A café.\n".encode() * 400_000 + "A café.\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"line 400001: part of the file is UTF-8"):
        cut_into(path, 1_000_000)


WORDS = [("Shares", "NN", 0, "root"), ("fell", "VBD", 1, "acl")]


@pytest.mark.parametrize(
    ("format_name", "text"),
    [("rasp", text) for text in RASP_DIALECTS.values()]
    + [(name, WRITERS[name](WORDS)) for name in ("conll", "candc", "candc-deps", "ccg-auto", "ccg-xml")]
    + [
        ("rasp-xml", RASP_XML),
        ("jsonl", '{"id": 1, "text": "Hi"}'),
        ("text", "(Reuters) - Shares fell.\n1\tFirst point"),
    ],
    ids=lambda value: value[:12],
)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_formats_are_recognised_by_content(write, format_name, text, line_end):
    assert sources.inspect("x", write("x.txt", text.replace("\n", line_end))).format.name == format_name


@pytest.mark.parametrize("format_name", WRITERS)
def test_large_files_are_cut_between_sentences(write, format_name):
    text = "\n".join([WRITERS[format_name](WORDS)] * 60)
    cut = cut_into(write("x", text), 500, format_name)
    assert len(cut) > 3
    assert "".join(piece.text for piece in cut).strip() == text.strip()
    apart, whole = corpus.readers.read(format_name, cut), corpus.read(format_name, text)
    assert apart.sentences.drop("part").equals(whole.sentences.drop("part"))
    assert apart.tokens.equals(whole.tokens)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b" \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x81\x8d", "binary"),
        ("Shares fell.".encode("utf-16-le"), "UTF-16 without a byte-order mark"),
        (gzip.compress(PROSE.encode() * 50)[:-30], "truncated"),
        (zstd.compress(PROSE.encode() * 50)[:-30], "truncated"),
        (PROSE.encode() * 3 + b"a \x00 b", "line 7: a NUL byte"),
        (b"(ROOT (S (NP (NNS Shares)) (VP (VBD fell))))", "Penn Treebank"),
        (b"nsubj(fell-2, Shares-1)\nroot(ROOT-0, fell-2)\n", "Stanford typed dependencies"),
        (b'<s id="wsj_0001.1"> 17\n1 8 (S[b]\\NP)/NP 1 Vinken join\n<\\s>', "PARG"),
        (b"(ncsubj say he _)\n(dobj say Friday _)\n(detmod _ dog the)\n", "RASP 1"),
        (b"ccg(1,\n ba('S[dcl]',", "Prolog"),
        (b"Shares\tNNS\nfell\tVBD\n", "without ten CoNLL columns"),
        (b"1 Shares share NOUN NNS _ 2 nsubj _ _\n2 fell fall VERB VBD _ 0 root _ _\n", "spaces for tabs"),
        (b'<?xml version="1.0"?><root><document/></root>', "XML"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_unreadable_files_are_refused_by_name(write, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        list(read_files([write("input", content)]))
    assert "input" in str(refusal.value)


GOLD = {"verb": tables.verb, "class": str}


@pytest.mark.parametrize(
    "saved",
    [
        "verb\tclass\nbuy\t13.5\ngive up\t13.10\n",
        "buy\t13.5\nGive_up\t13.10",
        '\ufeffVerb,Class\r\n"buy","13.5"\r\ngive up, 13.10\r\n,\r\n',
        "My verbs;;\n\nclass;note;verb\n13.5;x;buy\n13.10;;give up\n",
        "buy 13.5\ngive_up   13.10\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_however_a_table_is_saved_it_reads_alike(write, saved, encoding):
    assert tables.read_table(write("gold", saved.encode(encoding)), GOLD) == [
        ("buy", "13.5"),
        ("give_up", "13.10"),
    ]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("a\t1.5\nb\t\n", "line 2: the rating is missing"),
        ("a\t1,250\n", "could be a decimal"),
        ("a\thigh\n", "no number"),
    ],
)
def test_a_bad_cell_is_named_with_its_line(write, saved, message):
    with pytest.raises(InputError, match=message):
        tables.read_table(write("gold", saved), {"verb": str, "rating": tables.number})


def test_json_lines_below_a_stray_line_are_not_taken_for_prose(write):
    with pytest.raises(InputError, match="line 1: the line is not valid JSON"):
        list(read_files([write("a", '# exported today\n{"text": "Shares fell."}\n')]))


def test_slots_and_whole_numbers_in_tables(write):
    columns = {"slot": tables.slot, "count": tables.whole_number}
    assert tables.read_table(write("a", "dobj\t5.3E+01\npp:to\t1,200\n"), columns) == [("obj", 53), ("pp:to", 1200)]
    with pytest.raises(InputError, match=r"the slot 'obj\.' is none of"):
        tables.read_table(write("b", "obj.\t1\n"), columns)
