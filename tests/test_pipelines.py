"""lexdb inside Python: texts in memory, frames of results, notebooks and spaCy."""

import itertools
import json

import pandas
import polars as pl
import pytest
import spacy
from spacy.tokens import Doc, DocBin

import lexdb
from lexdb.base import downloads
from lexdb.store import embedded

TEXTS = ["Acme did not buy the bank.", "", "Prices rose.\n\nWorkers  ate the <b>bread</b>."]


@pytest.fixture
def bundled(monkeypatch, tmp_path):
    """With no server to be had."""
    monkeypatch.setenv("LEXDB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LEXDB_URL", f"postgresql:///none?host={tmp_path}")
    yield lexdb.load()
    assert not embedded.exists()


def spelt_out():
    """No parser would take "fish" for the verb."""
    words = ["Dogs", "\n", "fish", "eat", "."]
    return Doc(
        spacy.blank("en").vocab, words, [False, False, True, False, False], heads=[2, 0, 2, 2, 2],
        deps=["nsubj", "dep", "ROOT", "dobj", "punct"], tags=["NNS", "_SP", "VBP", "NN", "."],
        lemmas=["dog", "\n", "fish", "eat", "."],
    )  # fmt: skip


@pytest.mark.parametrize(
    ("texts", "options", "ids"),
    [
        (iter(TEXTS), {}, ["0", "2"]),
        (zip(TEXTS, [{"id": 7}, {}, {"id": "x"}], strict=True), {}, ["7", "x"]),
        (zip(TEXTS, "abc", strict=True), {}, ["a", "c"]),
        (pandas.DataFrame({"body": [TEXTS[0], None, TEXTS[2]]}, index=[5, 6, 9]), {"text_column": "body"}, ["5", "9"]),
        (pandas.Series(TEXTS, index=[5, 6, 9]), {}, ["5", "9"]),
        (pl.DataFrame({"text": TEXTS, "key": [3, 2, 1]}), {"id_column": "key"}, ["3", "1"]),
    ],
)
def test_many_texts_keep_their_ids_and_offsets(bundled, texts, options, ids):
    found = list(bundled.type_text(texts, **options))
    assert [(own.document, own.sentence) for own in found if own.slot == "subj"] == [
        (ids[0], 1),
        (ids[1], 1),
        (ids[1], 2),
    ]
    assert all(TEXTS[2 * ids.index(own.document)][own.start : own.end] == own.text for own in found)


def test_an_endless_input_is_streamed(bundled):
    assert next(bundled.events(itertools.repeat("Prices rose. " + " " * 30_000))).verb == "rise"


def test_a_parsed_doc_is_not_parsed_again(bundled):
    events = list(bundled.events(["Prices rose.", (spelt_out(), {"id": "d"})], model=None))
    assert [(e.document, e.verb, e.start, [a.phrase for a in e.arguments]) for e in events] == [
        ("0", "rise", 7, ["Prices"]),
        ("d", "fish", 5, ["Dogs", "eat"]),
    ]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (pl.DataFrame({"body": TEXTS}), "text_column= one of: body"),
        ([b"bytes"], "'0' is a bytes"),
        (["fine", "a\0b"], "'1' holds a NUL"),
        (5, "Cannot read texts"),
    ],
)
def test_what_is_no_text_is_refused(bundled, texts, message):
    with pytest.raises(lexdb.InputError, match=message):
        list(bundled.events(texts))


def test_ingest_takes_texts_and_still_takes_lists_of_paths(cli, write):
    with lexdb.connect(cli.url) as lexicon:
        lexicon.ingest(pandas.DataFrame({"id": ["a", "b", "c"], "body": TEXTS}), text_column="body")
        lexicon.ingest([(spelt_out(), {"id": "d"}), "Banks lent money."])
        lexicon.ingest([str(write("my news.txt", "The shares fell sharply on Monday."))])
        assert sorted(cli.rows("select coalesce(document, ''), verb from verb_uses")) == [
            ("", "fall"), ("1", "lend"), ("a", "buy"), ("c", "eat"), ("c", "rise"), ("d", "fish"),
        ]  # fmt: skip
        assert lexicon.ingest(texts=["Banks lent money."] * 2).sentences == 2
        for slip in ("Banks lent money.", ["my lost file.txt"]):
            with pytest.raises(lexdb.InputError, match="no such file"):
                lexicon.ingest(slip)


def test_results_become_frames_even_when_empty(bundled):
    frame = bundled.events(TEXTS).to_polars()
    assert frame.select("document", "verb", "negated", "obj").row(0) == ("0", "buy", True, "the bank")
    assert list(bundled.events("").to_pandas().columns) == frame.columns
    assert list(bundled.type_text(TEXTS[0]).to_pandas()["head"]) == ["Acme", "bank"]


def test_sql_takes_parameters(built):
    with lexdb.connect(built.url) as lexicon:
        assert lexicon.sql("select verb from verbs where verb = any(%s)", [["eat", "'; --"]]) == [{"verb": "eat"}]
        named = "select verb from verbs where corpus = %(corpus)s and verb like 'ea%%' order by 1"
        assert lexicon.sql(named, {"corpus": "default"}).to_polars()["verb"].to_list() == ["ease", "eat"]
        for wrong in ("eat", [1, 2], {"verb": "eat"}):
            with pytest.raises(lexdb.LexdbError, match="parameter"):
                lexicon.sql("select %s", wrong)


def test_reprs_are_short_and_a_notebook_gets_html(built):
    with lexdb.connect(built.url) as lexicon:
        verb, typed = lexicon.verb("raise"), lexicon.type_text("Workers ate bread & <script>.")
        assert len(repr(verb)) < 400
        assert verb.patterns[0].pattern in verb._repr_html_()
        assert "<mark" in typed._repr_html_()
        assert "&lt;" in typed._repr_html_()
        assert "<script" not in typed._repr_html_()
        assert lexdb.to_pandas(verb.frames)["frame"][0] == "NP"


def test_a_lexicon_file_types_as_its_corpus_does(built, tmp_path):
    with lexdb.connect(built.url) as lexicon:
        lexicon.export(tmp_path / "own.lexdb")
        opened = lexdb.load(tmp_path / "own.lexdb")
        assert opened.events(TEXTS[2]) == lexicon.events(TEXTS[2]) != lexdb.load().events(TEXTS[2])
    with pytest.raises(lexdb.LexdbError, match="import_file"):
        opened.verb("raise")
    with pytest.raises(lexdb.InputError, match="no such file"):
        lexdb.load(tmp_path / "lost.lexdb")


def test_the_spacy_component(built, tmp_path):
    built.ok("export", tmp_path / "own.lexdb")
    nlp = spacy.load(downloads.parser_model(), exclude=["senter", "ner"])
    nlp.add_pipe("lexdb", config={"lexicon": str(tmp_path / "own.lexdb")})

    def annotations(docs):
        return [(json.loads(json.dumps(doc._.lexdb_events)), [token._.lexdb_type for token in doc]) for doc in docs]

    expected = annotations(map(nlp, TEXTS))
    assert [(event["verb"], event["negated"]) for event in expected[0][0]] == [("buy", True)]
    assert [n for n, name in enumerate(expected[0][1]) if name] == [0, 5]
    assert annotations(nlp.pipe(TEXTS, n_process=2, batch_size=1)) == expected  # after Polars has started its threads
    saved = DocBin(docs=map(nlp, TEXTS), store_user_data=True).to_bytes()
    assert [types for _, types in annotations(DocBin(store_user_data=True).from_bytes(saved).get_docs(nlp.vocab))] == [
        types for _, types in expected
    ]
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "own.lexdb").unlink()
    assert annotations(map(spacy.load(tmp_path / "saved"), TEXTS)) == expected


def test_the_component_asks_for_a_parser():
    nlp = spacy.blank("en")
    nlp.add_pipe("lexdb")
    with pytest.raises(lexdb.LexdbError, match="after the pipeline's parser"):
        nlp("Prices rose.")
