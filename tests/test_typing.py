import unicodedata
from importlib.resources import files

import conllu as reference
import pytest

import lexdb
from lexdb.semtyping import passages
from tests.corpus import clause, conllu

TEXT = "Café news\r\n\r\nThe small bank raised\r\nits rates. It ate the soup."


def type_of(cli, noun):
    return cli.rows(f"select type from semantic_types where head = '{noun}' order by weight desc limit 1")[0][0]


def typed(cli, write, *sentences):
    return {(row["verb"], row["slot"]): row for row in cli.json("type-text", write("new", conllu(*sentences)))}


def test_offsets_count_characters_without_the_mark_and_with_the_line_ends(built, write):
    rows = built.json("type-text", write("new.txt", TEXT.encode("utf-8-sig")))
    assert [(TEXT[r["start"] : r["end"]], TEXT[r["phrase_start"] : r["phrase_end"]], r["sentence"]) for r in rows] == [
        ("bank", "The small bank", 2), ("rates", "its rates", 2), ("It", "It", 3), ("soup", "the soup", 3),
    ]  # fmt: skip
    assert [(row["head"], row["text"]) for row in rows[:2]] == [("bank", "bank"), ("rate", "rates")]


def test_ligatures_and_soft_hyphens_change_only_the_offsets(built, write):
    plain, typeset = "Officials reviewed the files.", "O\ufb03cials re\xadviewed the \ufb01les."
    expected, rows = (built.json("type-text", write("new.txt", "\xad\n\n" + text)) for text in (plain, typeset))
    assert [(r["verb"], r["head"]) for r in rows] == [("review", "official"), ("review", "file")]
    assert [r["type"] for r in rows] == [r["type"] for r in expected]
    assert [typeset[r["start"] - 3 : r["end"] - 3] for r in rows] == ["O\ufb03cials", "\ufb01les"]
    assert typed(built, write, clause("of\ufb01cial", "re\xadview"))["review", "subj"]["head"] == "official"


def test_accents_saved_apart_from_their_letters_change_only_the_offsets(built, write):
    text = "The café raised its prices. Zoë Müller sautéed the soup."
    apart = unicodedata.normalize("NFD", text)
    joined, rows = (built.json("type-text", write("new.txt", saved)) for saved in (text, apart))
    assert [(r["verb"], r["slot"], r["head"]) for r in rows] == [(r["verb"], r["slot"], r["head"]) for r in joined]
    assert {"café", "Zoë Müller"} < {row["head"] for row in rows}
    assert [apart[r["start"] : r["end"]] for r in rows] == [unicodedata.normalize("NFD", r["text"]) for r in joined]
    parsed = typed(built, write, clause(unicodedata.normalize("NFD", "café"), "raise", "rate"))
    assert parsed["raise", "subj"]["head"] == "café"


def test_a_known_argument(built, write):
    before = built.contents()
    row = typed(built, write, clause("report", "raise", "doubt"))["raise", "obj"]
    assert (row["type"], row["expected_type"]) == (type_of(built, "doubt"), type_of(built, "fee"))
    assert (row["pattern"], row["sense"]) in built.rows("select pattern, sense from verb_patterns where sense > 1")
    assert (row["basis"], row["misfit"], row["start"]) == ("corpus", False, 24)
    assert row["confidence"] > 0.5
    assert built.contents() == before


def test_an_argument_that_does_not_fit_is_marked_and_keeps_its_type(built, write):
    row = typed(built, write, clause("worker", "eat", "tariff"))["eat", "obj"]
    assert (row["misfit"], row["type"], row["expected_type"]) == (
        True,
        type_of(built, "tariff"),
        type_of(built, "soup"),
    )
    assert row["fit"] < 0 < row["distance"]


@pytest.mark.parametrize(
    ("verb", "noun", "under", "basis"),
    [
        ("eat", "it", "Food", "slot"),
        ("eat", "zorble", "Food", "bundled"),
        ("zorble", "soup", "Food", "head"),
        ("zorble", "anxiety", "State", "head"),
        ("drink", "it", "Substance", "bundled"),
        ("zorble", "it", None, "none"),
    ],
)
def test_unknown_words_back_off_and_say_so(built, write, verb, noun, under, basis):
    row = typed(built, write, clause("worker", verb, noun))[verb, "obj"]
    assert (row["basis"], row["fit"]) == (basis, None)
    assert under in (row["type_path"] or [None])


def test_an_empty_default_corpus_uses_the_bundled_lexicon(cli, write):
    path = write("new.txt", "The company raised $5 million.")
    assert "bundled lexicon" in cli.ok("type-text", path).err
    assert [(row["type"], row["basis"]) for row in cli.json("type-text", path)] == [
        ("Company", "bundled"),
        ("Money", "bundled"),
    ]
    assert "no corpus 'other'" in cli.fails("type-text", path, "--corpus", "other")


def test_the_bundled_lexicon_is_small():
    assert len((files("lexdb.model") / "data" / "english.lexdb").read_bytes()) <= 5_000_000


def test_text_without_verbs_has_no_arguments(built, write):
    assert built.json("type-text", write("a.txt", "Good morning")) == []
    assert lexdb.connect(built.url).type_text("") == []


def test_many_files_are_numbered_apart(built, write):
    paths = [write(f"{n}.txt", f"Banks raised {noun}.") for n, noun in enumerate(["rates", "fees"])]
    assert [
        (row["source"], row["sentence"], row["start"])
        for row in built.json("type-text", *paths)
        if row["slot"] == "obj"
    ] == [(str(path), 1, 13) for path in paths]


def test_conllu_input_keeps_all_that_it_had(built, write):
    given = "# note = mine\n" + conllu(clause("worker", "eat", "soup") + "/Mine=yes")
    out = built.ok("type-text", write("new", given), "--format", "conllu").out
    assert reference.parse(out)[0][4]["misc"] == {
        "Mine": "yes",
        "SemType": type_of(built, "soup"),
        "Args": "eat:obj",
    }
    assert [line.split("\t")[:9] for line in out.split("\n")] == [line.split("\t")[:9] for line in given.split("\n")]


@pytest.mark.parametrize("name", ["rates.txt", "markets.rasp"])
def test_other_input_becomes_conllu(built, name):
    out = built.ok("type-text", files("lexdb.examples") / "finance" / name, "--format", "conllu").out
    assert any(token["form"] == "bank" and token["misc"]["Args"] == "raise:subj" for token in reference.parse(out)[0])


def test_brat_spans_point_into_their_texts(built, write, tmp_path):
    paths = [write("a/new.txt", TEXT), write("b/new.txt", conllu(*[clause("bank", "cut", "fee")] * 2))]
    assert "--brat-folder" in built.fails("type-text", *paths, "--format", "brat")
    built.ok("type-text", *paths, "--format", "brat", "--brat-folder", tmp_path / "brat")
    for stem in ("new", "new-2"):
        text = (tmp_path / "brat" / f"{stem}.txt").read_bytes().decode()
        spans = [
            line.split() for line in (tmp_path / "brat" / f"{stem}.ann").read_text().splitlines() if line[0] == "T"
        ]
        assert len(spans) == 6
        assert all(text[int(start) : int(end)] == word for _, _, start, end, word in spans)


def test_the_demo_separates_the_senses_of_raise(cli):
    out = cli.ok("demo").out
    assert out.count("\n$ lexdb ") == 5
    heads = cli.rows("select heads[1] from pattern_slots where verb = 'raise' and slot = 'obj'", "--corpus", "demo")
    assert {("rate",), ("<money>",), ("concern",)} <= set(heads)
    assert "nothing changed" in cli.ok("demo").err


def test_a_corpus_that_is_removed_during_typing(built, write, monkeypatch):
    def removing(rows):
        lexdb.connect(built.url).remove()
        return mentions(rows)

    mentions = passages.mentions
    monkeypatch.setattr(passages, "mentions", removing)
    assert "removed meanwhile" in built.fails("type-text", write("a", conllu(clause("bank", "cut", "fee"))))
