import gzip
import io
import json
from dataclasses import replace
from importlib.resources import files

import pytest

import lexdb
from lexdb.readers.formats import FORMATS
from lexdb.store import parses
from tests.corpus import clause, conllu, planted, read

RAISE, FALL = conllu(clause("bank", "raise", "rate")), conllu(clause("price", "fall"))
CYCLE = conllu("a/a/DT/2/det b/b/NN/1/dep")


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setitem(FORMATS, "conll", replace(FORMATS["conll"], piece_size=3000))


def test_the_views_after_an_ingest(cli, write):
    path = write("a.conllu", "# newdoc id = d\n# sent_id = s\n" + RAISE + FALL + RAISE)
    assert "3 sentences (1 repeats, 0 unparsed), 13 tokens, 3 verb uses" in cli.ok("ingest", path).err
    assert cli.rows("select verb, lemma, count from verbs order by 1") == [
        ("fall", "fall", 1),
        ("raise", "raise", 2),
    ]
    columns = "source, document, sentence, sent_id, position, scf, frame, passive, text"
    assert cli.rows(f"select {columns} from verb_uses order by use_id limit 2") == [
        (str(path), "d", 1, "s", 3, 24, "NP", False, "The banks raiseed the rates"),
        (str(path), "d", 2, None, 3, 22, "INTRANS", False, "The prices falled"),
    ]
    assert cli.rows("select relation, dependent from grs where verb = 'fall'") == [("ncsubj", "price")]
    assert cli.rows("select frame, count, share from verb_frames where lemma = 'raise'") == [("NP", 2, 1.0)]
    assert cli.rows("select head, count, log_dice from argument_heads where slot = 'obj'") == [("rate", 2, 14.0)]


def test_known_content_changes_nothing_under_any_name_or_compression(cli, write):
    cli.ok("ingest", write("a.conllu", RAISE))
    before = cli.contents()
    outcome = cli.ok("ingest", write("a.conllu", RAISE), write("b.gz", gzip.compress(RAISE.encode())))
    assert "nothing changed for 2 files" in outcome.err
    assert cli.contents() == before


@pytest.fixture
def large_text(monkeypatch):
    """Of several blocks, and several pieces."""
    monkeypatch.setitem(FORMATS, "conll", replace(FORMATS["conll"], piece_size=500_000))
    return conllu(clause("café", "open")) + planted(15_000)


def test_a_large_file_is_known_again(cli, write, large_text):
    packed = write("a.gz", gzip.compress(large_text.encode()))
    cli.ok("ingest", packed, write("b", FALL + large_text))
    assert "nothing changed for 2 files" in cli.ok("ingest", packed, write("c", large_text)).err
    assert "Ingested 1 file" in cli.ok("ingest", write("d", large_text + FALL)).err


def test_of_large_files_that_open_alike_only_a_copy_is_left_out(cli, write, large_text):
    paths = write("a", large_text), write("b.gz", gzip.compress(large_text.encode())), write("c", large_text + FALL)
    summary = lexdb.connect(cli.url).ingest(paths)
    assert (summary.files, summary.unchanged, summary.sentences) == (2, (str(paths[1]),), 30_003)


@pytest.mark.parametrize("before", [[], [RAISE]])
def test_a_large_file_that_is_cut_off_is_not_stored(cli, write, large_text, before):
    for text in before:
        cli.ok("ingest", write("a", text))
    assert "truncated" in cli.fails("ingest", write("b.gz", gzip.compress(large_text.encode())[:-50]), write("c", FALL))
    assert cli.rows("select count(*) from sentence") == [(len(before) + 1,)]


@pytest.mark.parametrize(("option", "verbs"), [("--replace", ["fall"]), ("--add", ["fall", "raise"])])
def test_a_changed_file_needs_a_decision(cli, write, option, verbs):
    cli.ok("ingest", write("a.conllu", RAISE))
    path = write("a.conllu", FALL)
    assert "--replace" in cli.fails("ingest", path)
    cli.ok("ingest", path, option)
    assert cli.rows("select verb from verbs order by 1") == [(verb,) for verb in verbs]


def test_files_that_swap_their_contents_are_both_replaced(cli, write):
    cli.ok("ingest", write("a", RAISE), write("b", FALL))
    cli.ok("ingest", write("a", FALL), write("b", RAISE), "--replace")
    assert cli.rows("select right(source, 1), verb from verb_uses order by 1") == [
        ("a", "fall"),
        ("b", "raise"),
    ]


def test_a_bad_replacement_leaves_the_old_content(cli, write):
    cli.ok("ingest", write("a", RAISE))
    cli.fails("ingest", write("a", FALL + CYCLE), "--replace")
    assert cli.rows("select verb from verbs") == [("raise",)]


@pytest.mark.parametrize("damage", [CYCLE, "\x00"])
def test_a_bad_file_is_not_stored_and_its_neighbours_are(cli, write, small_pieces, damage):
    paths = [
        write("a", RAISE),
        write("b", planted(300) + damage),
        write("c", RAISE + damage),
        write("d", FALL),
    ]
    message = cli.fails("ingest", *paths)
    assert f"{paths[1]}, line {planted(300).count(chr(10)) + 1}:" in message
    assert f"{paths[2]}, line 7:" in message
    assert cli.rows("select verb, count from verbs order by 1") == [("fall", 1), ("raise", 1)]
    assert cli.rows("select count(*) from sentence") == [(2,)]


def test_a_failed_ingest_creates_no_corpus(cli, write):
    cli.fails("ingest", write("a", CYCLE))
    assert cli.json("corpora") == []


def test_skip_bad_says_where_and_keeps_the_numbering(cli, write):
    message = cli.ok("ingest", write("a", RAISE + CYCLE + FALL), "--skip-bad").err
    assert "Skipped 1 bad sentence" in message
    assert "line 7: the heads form a cycle" in message
    assert cli.rows("select sentence from verb_uses order by 1") == [(1,), (3,)]


def test_pieces_make_no_difference(cli, write, request):
    path = write("a", "# newdoc id = one\n" + planted(100) + "# newdoc id = two\n" + planted(100, seed=1))
    cli.ok("ingest", path)
    request.getfixturevalue("small_pieces")
    cli.ok("ingest", path, "--corpus", "pieces")
    assert cli.contents("pieces") == cli.contents()


def test_removing_a_source_is_as_if_it_had_never_been(cli, write):
    kept, gone = write("a", planted(50)), write("b", planted(50, seed=1))
    cli.ok("ingest", kept, gone)
    cli.ok("ingest", kept, "--corpus", "alone")
    assert "--yes" in cli.fails("corpora", "remove", "--source", gone)
    cli.ok("corpora", "remove", "--source", gone, "--yes")
    assert cli.contents() == cli.contents("alone")


def test_removing_a_corpus_leaves_no_rows(built):
    built.ok("corpora", "remove", "default", "--yes")
    tables = built.rows(
        "select tablename from pg_tables where schemaname = 'lexdb' and tablename not in ('scf', 'alembic_version')"
    )
    assert {built.rows(f"select count(*) from {table}")[0] for (table,) in tables} == {(0,)}


def test_reanalysis_gives_the_rows_of_a_fresh_ingest(cli, write):
    odd = conllu('"/"/``/2/punct x,y/_/_/0/root \\/\\/NN/2/obj')
    cli.ok("ingest", files("lexdb.examples") / "finance", write("a", odd + CYCLE + RAISE), "--skip-bad")
    fresh = cli.contents()
    with lexdb.connect(cli.url) as lexicon:
        lexicon._session.connection.execute("update verb_use set verb = 'stale'; delete from argument_head")
    cli.ok("reanalyse")
    assert cli.contents() == fresh


def test_a_stored_parse_keeps_numbers_of_several_bytes():
    words = [f"{n}{'x' * 250}/x/NN/{300 if n < 300 else 0}/dep" for n in range(1, 301)]
    batch = read("conll", conllu(" ".join(words)))
    stored = parses.unpacked(parses.packed(batch))
    assert batch.tokens["start"].max() > 2**16
    assert (stored.tokens.rows(), stored.edges.rows()) == (batch.tokens.rows(), batch.edges.rows())


def test_json_lines_from_standard_input_keep_their_ids(cli, monkeypatch):
    records = [{"id": 7, "text": "Prices fell. Banks raised rates."}, {"text": "Wages rose."}]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(map(json.dumps, records)).encode())))
    cli.ok("ingest", "-")
    assert cli.rows("select source, document, sentence, verb from verb_uses order by use_id") == [
        ("-", "7", 1, "fall"), ("-", "7", 2, "raise"), ("-", None, 3, "rise"),
    ]  # fmt: skip


def test_ingesting_the_output_of_parse_equals_ingesting_the_text(cli, write):
    text = files("lexdb.examples") / "article.txt"
    cli.ok("ingest", text)
    cli.ok("ingest", write("a.conllu", cli.ok("parse", text).out), "--corpus", "parsed")
    assert cli.contents("parsed")[2:] == cli.contents()[2:]


def test_mistakes_get_one_message(cli, write):
    assert "no such file" in cli.fails("ingest", "nowhere")
    assert "Choose from" in cli.fails("ingest", write("a", RAISE), "--from", "rtf")
    assert "spaCy model" in cli.fails("ingest", write("b", "Prices fell."), "--model", "no_such_model")
    assert "no corpus 'other'" in cli.fails("build", "--corpus", "other")


def test_repeats_are_counted_against_what_the_corpus_holds_now(cli, write):
    def repeats(name, *nouns, corpus="default"):
        path = write(name, conllu(*(clause("bank", "cut", noun) for noun in nouns)))
        return lexdb.connect(cli.url, corpus).ingest(path, replace=True).repeats

    fees = [f"fee{n}" for n in range(600)]
    assert repeats("a", *fees, "rate", "rate") == 1
    assert repeats("b", *fees[:400], "fare") == 400
    assert repeats("b", *fees, corpus="other") == 0
    assert repeats("a", "rent") == 0
    assert repeats("c", *fees, "rate", "rent") == 401


def test_a_file_that_becomes_a_copy_of_another_loses_its_old_counts(cli, write):
    cli.ok("ingest", write("a", RAISE), write("b", FALL))
    assert "--replace" in cli.fails("ingest", write("a", FALL))
    cli.ok("ingest", write("a", FALL), "--replace")
    assert cli.rows("select verb, count from verbs") == [("fall", 1)]


def test_replacing_follows_a_folder_that_has_moved(cli, write, tmp_path):
    cli.ok("ingest", write("old/x/a", RAISE), write("old/y/b", FALL))
    (tmp_path / "old").rename(tmp_path / "new")
    write("new/x/a", conllu(clause("bank", "cut", "fee")))
    cli.ok("ingest", tmp_path / "new", "--replace")
    assert cli.rows("select verb, right(source, 7) from verb_uses order by 1") == [
        ("cut", "new/x/a"),
        ("fall", "new/y/b"),
    ]


def test_a_name_alone_does_not_prove_a_move(cli, write):
    cli.ok("ingest", old := write("old/a", RAISE))
    old.unlink()
    assert "--source 1" in cli.fails("ingest", write("new/a", FALL), "--replace")
    assert cli.rows("select verb from verbs") == [("raise",)]


@pytest.mark.parametrize(
    "command",
    [
        ["corpora", "remove", "", "-y"],
        ["corpora", "remove", "-y", "--corpus", " "],
        ["corpora", "remove", "-y", "--corpus="],
        ["ingest", ""],
        ["compare", "eat", "cut", "--with", ""],
    ],
)
def test_an_empty_name_is_an_error(built, command):
    assert "is empty" in built.fails(*command)
    assert len(built.json("corpora")) == 1


def test_an_empty_name_is_an_error_in_python_and_the_environment(built, monkeypatch):
    own = lexdb.connect(built.url)
    for call in (lambda: lexdb.connect(""), lambda: lexdb.connect(built.url, ""), lambda: own.ingest("")):
        with pytest.raises(lexdb.LexdbError, match=r"empty|needs a name"):
            call()
    monkeypatch.setenv("LEXDB_CORPUS", "")
    assert "is empty" in built.fails("corpora", "remove", "-y")


@pytest.mark.parametrize("stray", [b"\xe9", b"\x92", b"\x9d"])
@pytest.mark.parametrize("word", ["café", "“no”", "βήτα"])
def test_a_stray_byte_in_utf_8_is_refused_by_its_line(cli, write, stray, word):
    saved = f"The {word} opened.\nIt sold tea.\n".encode() + b"A note " + stray + b" came.\n"
    assert "line 3: part of the file is UTF-8" in cli.fails("ingest", write("a.txt", saved))


def test_windows_text_that_looks_a_little_like_utf_8_is_read(cli, write):
    cli.ok("ingest", write("a.txt", "They closed the “CAFÉ” and the café…” today.".encode("cp1252")))
    assert cli.rows("select text from verb_uses") == [("They closed the “CAFÉ” and the café…” today.",)]


def test_a_json_integer_of_any_length(cli, write):
    cli.ok("ingest", write("a.jsonl", f'{{"id": {"9" * 5000}, "text": "Prices fell."}}\n'))
    assert cli.rows("select length(document) from verb_uses") == [(5000,)]
    assert "expected a JSON object" in cli.fails("ingest", write("b.jsonl", '{"text": 5}\n'))


def test_a_sentence_of_thousands_of_conjuncts_is_refused(cli, write):
    def listed(size):
        return conllu(clause("bank", "cut", "fee") + " tax/tax/NN/5/conj lift/lift/VB/3/conj" * size)

    assert "line 1: the sentence has more than 300 conjuncts" in cli.fails("ingest", write("a", listed(2000)))
    cli.ok("ingest", write("b", listed(150)))
