"""Documents, tables and named columns of parses; and what is none of them."""

import gzip
import json
from dataclasses import replace

import pytest

import lexdb
from lexdb import grammar
from lexdb.base.errors import InputError, UnsuitedError
from lexdb.documents import document
from lexdb.readers.batches import extracted, read_files
from lexdb.readers.formats import FORMATS
from tests import saved
from tests.corpus import clause, conllu


def arguments(path, **reading):
    found = []
    for read in read_files([path], **reading):
        analysis = grammar.analyse(read.batch)
        rows = analysis.arguments.join(analysis.uses, "word", maintain_order="left")
        found += map(" ".join, rows.select("verb", "slot", "head").rows())
    return found


@pytest.mark.parametrize(("name", "content"), (saved.DOCUMENTS | saved.TABLES).items())
def test_the_same_prose_gives_the_same_arguments(write, name, content):
    expected = arguments(write("plain", "\n\n".join(saved.PROSE)))
    assert {"raise obj fee", "cut subj company", "promise subj minister"} <= set(expected)
    path = write("unnamed", content())
    assert arguments(path) == expected
    assert next(read_files([path])).format == name


@pytest.mark.parametrize("name", saved.DOCUMENTS)
def test_offsets_count_in_the_text_that_extract_prints(built, write, name):
    path = write("a", saved.DOCUMENTS[name]())
    text, typed = built.ok("extract", path).out, built.json("type-text", path)
    assert {"fees", "petition"} <= {row["text"] for row in typed}
    assert all(text[row["start"] : row["end"]] == row["text"] for row in typed)
    assert name != "markdown" or text == path.read_text()


@pytest.mark.parametrize("name", saved.DOCUMENTS)
def test_title_author_and_date(write, name):
    (piece,) = next(read_files([write("a.gz", gzip.compress(write("a", saved.DOCUMENTS[name]()).read_bytes()))])).pieces
    assert json.loads(piece.metadata) == {"title": "Fees", "author": "Ann Roe", "date": "2021-03-04"}


def test_a_long_document_is_cut_into_pieces_whose_offsets_go_on(write, monkeypatch):

    monkeypatch.setitem(FORMATS, "docx", replace(FORMATS["docx"], piece_size=50))
    path = write("a", saved.docx())
    text, reads = "".join(extracted([path])), list(read_files([path]))
    words = [row for read in reads for row in read.batch.tokens.select("form", "offset").rows()]
    assert len(reads) == 2
    assert all(text.startswith(form, offset) for form, offset in words)


@pytest.mark.parametrize(
    "content",
    [
        'Port news\r\n\r\nID;Text;note\r\n1;"The ""old"" mills cut the\r\nwages.";x\r\n;;\r\n2;;y\r\n',
        'id\ttext\n1\t"Mills" cut the wages.\n',
        "text\nMills cut the wages.\n",
    ],
)
def test_tables_as_people_save_them(write, content):
    assert "cut obj wage" in arguments(write("a.csv", content.encode("utf-8-sig")))


def test_a_missing_text_in_json_lines_is_empty(write):
    assert "cut obj wage" in arguments(write("a", '{"text": null}\n{"text": "Mills cut the wages."}\n'))


def test_another_column_must_be_named(write):
    path = write("a", "year,story\n1999,Mills cut the wages.\n")
    with pytest.raises(UnsuitedError, match="--text-column one of: year, story"):
        arguments(path)
    with pytest.raises(UnsuitedError, match="single words"):
        arguments(path, text_column="year")
    assert "cut obj wage" in arguments(path, text_column="story")
    lines = write("b", '{"story": "Mills cut the wages."}')
    with pytest.raises(InputError, match="--text-column one of: story"):
        arguments(lines)
    assert "cut obj wage" in arguments(lines, text_column="story")


@pytest.mark.parametrize(
    "content",
    [
        "# global.columns = ID FORM HEAD DEPREL XPOS PARSEME:MWE\n1\tMills\t2\tnsubj\tNNS\t*\n2\tcut\t0\troot\tVBD\t*\n3\twages\t2\tobj\tNNS\t*\n",
        "doc_id\tsentence_id\ttoken_id\ttoken\tlemma\tupos\txpos\tfeats\thead_token_id\tdep_rel\nd\t1\t1\tMills\tmill\tNOUN\tNNS\tNA\t2\tnsubj\nd\t1\t2\tcut\tcut\tVERB\tVBD\tNA\t0\troot\nd\t1\t3\twages\twage\tNOUN\tNNS\tNA\t2\tobj\n",
        '"","doc_id","sentence_id","token_id","token","lemma","pos","head_token_id","dep_rel","entity"\n"1","d",1,1,"Mills","mill","NOUN",2,"nsubj",""\n"2","d",1,2,"cut","cut","VERB",2,"ROOT",""\n"3","d",1,3,"wages","wage","NOUN",2,"dobj",""\n',
    ],
    ids=["plus", "udpipe", "spacyr"],
)
def test_parses_in_named_columns(write, content):
    assert arguments(write("a", content)) == ["cut subj mill", "cut obj wage"]


UNSUITED = {
    "a.txt~": ("Mills cut wages.", "backup"),
    "french": ("Les ouvriers ont refusé la baisse des salaires et occupent l'usine depuis lundi.", "not in English"),
    "german.html": ("<p>Die Arbeiter haben die Kürzung abgelehnt und wollen nicht mehr arbeiten.</p>", "not in English"),
    "russian": ('{"text": "\\u0420\\u0430\\u0431\\u043e\\u0447\\u0438\\u0435 \\u0443\\u0448\\u043b\\u0438."}', "not in English"),
    "script": ("def main():\n    total = 0\n    for x in rows:\n        total += x\n", "source code"),
    "a.js": ("// Adds the numbers.\n", "source code"),
    "tree": ("( (TITLE (NP (NN Wage) (NNS cuts))) )", "Penn Treebank"),
    "tokens": ("Mills NNS B-NP\ncut VBD B-VP\nwages NNS B-NP\n", "columns of tokens"),
    "tokens.csv": ("text,pos\nMills,NOUN\ncut,VERB\n", "single words"),
    "figures": ("12.5 13.0 11.25 9\n14.5 18.0\n10.75 3 17.5 12.125 8\n", "figures"),
    "scan": (saved.pdf_of([[], [(295, 40, 9, "2")]]), "is a scan"),
    "archive": (saved.zipped({"a.txt": "Mills cut wages."}), "ZIP archive"),
    "menu.html": ("<nav><a href=x>Home</a></nav>", "no running text"),
}  # fmt: skip


@pytest.mark.parametrize("name", UNSUITED)
def test_what_is_not_english_prose_is_refused_by_name(write, name):
    content, reason = UNSUITED[name]
    with pytest.raises(UnsuitedError, match=reason):
        arguments(write(name, content))


def test_a_folder_is_read_for_what_suits(cli, write, tmp_path):
    for name, (content, _) in UNSUITED.items():
        write(name, content)
    assert "Every file was passed over" in cli.fails("ingest", tmp_path)
    for name, content in saved.DOCUMENTS.items():
        write(f"{name}-file", content())
    message = cli.ok("ingest", tmp_path).err
    assert f"Passed over {len(UNSUITED)} files" in message
    assert all(f"{tmp_path / name} " in message for name in UNSUITED)
    assert all(f"1 {name}" in message for name in saved.DOCUMENTS)
    assert "not in English" in cli.fails("ingest", tmp_path / "french")
    assert lexdb.connect(cli.url).ingest(tmp_path / "french", tmp_path / "a.txt~", format="text").formats == {"text": 2}


@pytest.mark.parametrize(
    "text",
    [
        "Yes, text, and more text, is what we need.\nNo, we said, it is not.\n",
        "if we go:\nthey will follow us to the river.\nWe import oil (and gas).\n",
        "Pax6 upregulates crystallins; Sox2 transactivates enhancers synergistically.",
        "Prices rose 5\nWages fell 3 points\nRents doubled\n",
    ],
)
def test_unusual_prose_is_still_prose(write, text):
    assert next(read_files([write("a", text)])).format == "text"


@pytest.mark.parametrize(
    ("labels", "message"),
    [("det subj root det comp:obj", "SUD"), ("NMOD SBJ ROOT NMOD OBJ", "CoNLL-2008"), ("NK SB ROOT NK OA", "unknown")],
)
def test_labels_that_would_lose_arguments_are_always_an_error(cli, write, labels, message):
    words = zip(clause("mill", "cut", "wage").split(), labels.split(), strict=True)
    path = write("in/a", conllu(" ".join(f"{word.rpartition('/')[0]}/{label}" for word, label in words)))
    assert message in cli.fails("ingest", path.parent, "--from", "conll", "--skip-bad")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.html", "<div>" * 5000 + "Mills cut wages.", "cannot be read past line 1"),
        ("a.md", "> " * 500 + "Mills cut wages.", "nested more than 100"),
        ("a.md", "---\na: &a [1]\nb: [*a, *a]\n---\nMills cut wages.", "front matter"),
        ("a.nxml", saved.jats()[:-30], "not sound XML at line"),
        ("a.docx", saved.docx()[:-40], "damaged Word"),
        ("a.pdf", saved.pdf()[:60], "damaged or locked"),
        ("a.pdf", saved.pdf_of([[]] * 5001), "more than 5,000 pages"),
        ("a.parquet", saved.parquet()[:-9], "damaged Parquet"),
        ("a.csv", 'id,text\n1,Mills cut wages.\n2,"Rents rose.\n', "bad row at line 3"),
        ("a.csv", "id,text\n1,Mills cut wages, and left.\n", "3 cells under 2 headings"),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "",
)
def test_damage_and_excess_get_one_message(write, name, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        arguments(write(name, content))
    assert not isinstance(refusal.value, UnsuitedError)


@pytest.mark.parametrize(
    "content",
    [gzip.compress(b"<p>" + b"a " * 2**20), saved.zipped({"word/document.xml": "<a/>" + " " * 2**21})],
    ids=["gz", "zip"],
)
def test_the_limit_on_size_is_of_what_a_file_unpacks_to(write, monkeypatch, content):
    monkeypatch.setattr(document, "MAX_BYTES", 10**6)
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        arguments(write("a", content))


def test_an_entity_reaches_no_other_file(write):
    secret = write("other", "Spies stole plans.")
    text = f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{secret}">]><TEI><text><body><p>Mills cut wages. &e;</p></body></text></TEI>'
    assert "Spies" not in "".join(extracted([write("a.tei", text)]))
