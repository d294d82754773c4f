"""The ontology, and whether its types are true: in general English, and in a corpus with words of its own."""

import hashlib
import random
import shutil

import huggingface_hub
import polars as pl
import pytest

import lexdb
from lexdb.base import downloads, settings
from lexdb.model import encoder
from lexdb.model.ontology import ONTOLOGY
from tests.conftest import Cli, built_from, database
from tests.corpus import clause, conllu

REQUIRED = (
    "Anything Person Organisation Company Place Money Percent Number Date Proposition Animal Gene Protein Cell "
    "Chemical Disease"
)
GENES = ["Zorb1", "Quil2", "Marlow", "Tavin", "Drex4", "Plim3", "Vosk7", "Harlan"]
LENDERS = ["Ostrava Keel", "Brennick", "Talloway", "Fennimore", "Quarrie", "Dunmarrow"]
OF_GENES = [
    "We cloned the {} gene from the mouse.",
    "The {} gene encodes a small protein.",
    "Mutant embryos lack the {} gene.",
    "{} regulates the growth of the limb.",
    "The cells express {} in the liver.",
    "{} activates the pathway in these tissues.",
]
STATED = ["Genes such as {} control the shape of the eye.", "{} is a gene."]
OF_LENDERS = [
    "Banks such as {} raised their fees.",
    "{}, a bank, cut its rates on Monday.",
    "{} lent $5 million to the farmers.",
    "Regulators fined {} in March.",
]
OF_THE_SENATE = [
    "The Senate leader gave a speech.",
    "Reporters met the Senate leader.",
    "The Senate chairman signed the letter.",
    "The Senate passed the bill.",
    "The president addressed the Senate.",
]


def domain_text():
    sentences = [frame.format(name) for name in GENES for frame in OF_GENES]
    sentences += [frame.format(name) for name in GENES[:5] for frame in STATED]
    sentences += [frame.format(name) for name in LENDERS for frame in OF_LENDERS] + OF_THE_SENATE * 3
    random.Random(0).shuffle(sentences)
    return "\n\n".join(sentences)


@pytest.fixture(scope="module")
def domain_template(server, migrated_template):
    with built_from(server, migrated_template, texts=[domain_text()], count_repeats=True) as name:
        yield name


@pytest.fixture
def domain(server, domain_template, capsys):
    """With a corpus of invented genes and banks ingested and built."""
    with database(server, domain_template) as url:
        yield Cli(url, capsys)


def path_of(lexicon, text, word):
    return next(own.type_path for own in lexicon.type_text(text) if own.text == word)


# The ontology


def test_the_ontology_is_one_tree_of_glossed_and_anchored_types():
    table = ONTOLOGY.table
    assert set(REQUIRED.split()) <= set(ONTOLOGY.names)
    assert 150 <= table.height <= 300
    assert table["type_id"].is_unique().all()
    assert table["name"].str.to_lowercase().is_unique().all()
    assert table.filter(pl.col("parent").is_null())["name"].to_list() == ["Anything"]
    assert all(0 <= parent < node for node, parent in enumerate(ONTOLOGY.parents) if node)
    assert table["gloss"].str.len_chars().min() > 3 and not table["gloss"].has_nulls()
    assert table["wordnet"].explode().drop_nulls().is_unique().all()
    anchored = table["wordnet"].list.len().to_numpy() @ ONTOLOGY.under > 0
    assert set(table["name"].filter(~anchored)) <= {"Proposition"}  # which no noun is


def test_a_released_id_names_the_same_type():
    """Stored runs, lexicon files and users' corrections all name types by id. A new type takes a new one."""
    released = ONTOLOGY.table.filter(pl.col("type_id") <= 1230).sort("type_id").select("type_id", "name")
    assert hashlib.sha256(released.write_csv().encode()).hexdigest()[:16] == "a9dee2cfc7f0ae14"


# General English


@pytest.fixture(scope="module")
def english():
    return lexdb.load()


@pytest.mark.parametrize(
    ("text", "word", "true"),
    [
        ("She never abandoned her belief in free speech.", "belief", "Cognition"),
        ("The team celebrated its victory over the champions.", "victory", "Event"),
        ("The vicar opened the village fair.", "vicar", "Person"),
        ("He swept the kitchen floor.", "floor", "Artefact"),
        ("The dog chased a rabbit.", "dog", "Animal"),
        ("The bank approved the loan.", "bank", "Organisation"),
        ("We walked along the bank of the river.", "bank", "Place"),
        ("The bank raised the interest rate.", "rate", "Rate"),
        ("The surgeon injected stem cells.", "cells", "Cell"),
        ("The guard locked the prison cell.", "cell", "Structure"),
        ("General Motors closed two factories.", "Motors", "Organisation"),
        ("Profits rose 5%.", "%", "Percent"),
        ("She said that prices fell.", "fell", "Proposition"),
        ("She smiled.", "She", "Person"),
        ("The children drank it.", "it", "Substance"),
        ("They apologised.", "They", "Agent"),
    ],
)
def test_plain_sentences_get_true_types(english, text, word, true):
    assert true in path_of(english, text, word)


def test_a_pronoun_claims_less_than_a_noun(english):
    (it,), (wine,) = (
        [own for own in english.type_text(f"She drank {x}.") if own.slot == "obj"] for x in ("it", "wine")
    )
    assert it.confidence < wine.confidence
    assert (wine.type_path[0], wine.type_path[-1], wine.supersense) == ("Anything", wine.type, "food")
    assert "Person" not in path_of(english, "It smiled.", "It")


# What a corpus teaches


def test_a_corpus_teaches_its_own_names(domain, english):
    """Each sentence is new, and says nothing of the name's kind."""
    lexicon = lexdb.connect(domain.url)
    for names, true in ((GENES, {"Gene", "Protein"}), (LENDERS, {"Organisation"})):
        taught, untaught = (
            [name for name in names if true & set(path_of(own, f"They studied {name}.", name.split()[-1]))]
            for own in (lexicon, english)
        )
        assert taught == names != untaught


def test_a_title_after_a_name_does_not_make_it_a_person(domain):
    assert "Organisation" in path_of(lexdb.connect(domain.url), "They criticised the Senate.", "Senate")


# Types in the database


def test_the_view_of_types_is_a_tree_that_counts_the_arguments(domain):
    types = {row["type_id"]: row for row in domain.json("sql", "select * from types")}
    assert [row["type"] for row in types.values() if row["parent"] not in types] == ["Anything"]
    person = next(row for row in types.values() if row["type"] == "Person")
    assert (person["origin"], person["gloss"]) == ("ontology", "a human being")
    assert "00007846" in person["wordnet"]
    stored = domain.rows("select type_id, type, count(*) from arguments group by 1, 2")
    assert set(stored) == {(row["type_id"], row["type"], row["count"]) for row in types.values() if row["count"]}


def test_types_are_listed_as_a_tree(domain):
    lines = domain.ok("types").out.splitlines()
    above, below = (next(line for line in lines if f" {name}  " in line) for name in ("Organisation", "Bank"))
    assert lines.index(above) < lines.index(below)
    assert above.index("Organisation") < below.index("Bank")
    assert "a bank, fund or other financial firm" in below
    assert any(name in below for name in LENDERS)
    assert not any("Musical Instrument" in line for line in lines)


def test_a_search_by_type_finds_its_subtypes(domain):
    assert domain.rows("select count(*) from arguments where verb = 'pass' and type = 'Agent'") == [(0,)]
    verbs = {row["verb"] for row in domain.json("search", "--type", "Agent", "--slot", "subj")}
    assert {"pass", "lend", "fine"} <= verbs
    assert "encode" not in verbs


def test_stored_arguments_have_the_types_that_new_text_would(domain):
    query = "select sentence, verb, slot, head, type from verb_uses join arguments using (use_id, verb)"
    stored = set(domain.rows(query))
    typed = {(a.sentence, a.verb, a.slot, a.head, a.type) for a in lexdb.connect(domain.url).type_text(domain_text())}
    assert len(stored & typed) >= 0.9 * len(stored | typed) > 100


# Scores


def gold_table(text, columns, words):
    rows = [["a.txt", text.index(word), text.index(word) + len(word), *rest] for word, *rest in words]
    return "".join("\t".join(map(str, row)) + "\n" for row in [["source", "start", "end", *columns], *rows])


def test_types_are_scored_against_senses(domain, write):
    """The gold makes the dog a person, so that one answer of three is false."""
    text, person = "The vicar thanked the nurse. The dog barked.", "00001740 00007846"
    clergy = " ".join([person, *ONTOLOGY.table["wordnet"][ONTOLOGY.node("Cleric")]])
    medic = " ".join([person, *ONTOLOGY.table["wordnet"][ONTOLOGY.node("Medic")]])
    words = [(word, word, "person", above) for word, above in (("vicar", clergy), ("nurse", medic), ("dog", person))]
    gold = write("gold.tsv", gold_table(text, ["lemma", "supersense", "ancestors"], words))
    scores = {row["measure"]: row for row in domain.json("evaluate", "types", write("a.txt", text), "--gold", gold)}
    assert list(scores) == ["supersense", "true", "information", "calibration error"]
    for name in ("supersense", "true"):
        assert [scores[name][key] for key in ("arguments", "value", "baseline")] == pytest.approx([3, 200 / 3, 200 / 3])
    assert "Give the raw texts" in domain.fails("evaluate", "types", write("b.txt", text), "--gold", gold)


def test_types_are_scored_against_classes_of_mentions(domain, write):
    text = "Zorb1 activates Quil2. The mice carried Vosk7."
    words = [("Zorb1", "gene"), ("Quil2", "gene"), ("mice", "gene"), ("Vosk7", "chemical")]
    gold = write("gold.tsv", gold_table(text, ["class"], words))
    scores = {row["measure"]: row for row in domain.json("evaluate", "concepts", write("a.txt", text), "--gold", gold)}
    genes = scores["genes under Gene or Protein"]
    assert (genes["arguments"], genes["value"], genes["baseline"]) == pytest.approx((3, 200 / 3, 100))
    assert scores["mapped"]["arguments"] == 4


# The encoder


@pytest.fixture
def encoder_folder(tmp_path, monkeypatch):
    """A copy that LEXDB_ENCODER names."""
    (folder := tmp_path / "encoder").mkdir()
    for name, data in zip(("model_quantized.onnx", "tokenizer.json"), downloads.encoder_files(), strict=True):
        (folder / name).write_bytes(data)
    monkeypatch.setenv("LEXDB_ENCODER", str(folder))
    encoder._loaded.cache_clear()
    yield folder
    encoder._loaded.cache_clear()


@pytest.fixture
def parsed(write):
    return write("a.conllu", conllu(clause("bank", "cut", "fee")))


def test_the_encoder_is_taken_from_a_named_folder_if_it_is_the_published_one(cli, encoder_folder, parsed):
    assert len(cli.json("type-text", parsed)) == 2
    encoder._loaded.cache_clear()
    with (encoder_folder / "tokenizer.json").open("a") as file:
        file.write(" ")
    assert "tokenizer.json has another checksum" in cli.fails("type-text", parsed, "--format", "json")
    shutil.rmtree(encoder_folder)
    assert "model_quantized.onnx is missing" in cli.fails("type-text", parsed, "--format", "json")


@pytest.mark.parametrize("reachable", [False, True], ids=["no network", "other files"])
def test_without_the_encoder_nothing_is_typed(cli, encoder_folder, parsed, monkeypatch, tmp_path, reachable):
    def download(_, name, local_dir, **__):
        if not reachable:
            raise ConnectionError("Network is unreachable")
        (local_dir / name).parent.mkdir(parents=True, exist_ok=True)
        (local_dir / name).write_text("another model")

    monkeypatch.delenv("LEXDB_ENCODER")
    monkeypatch.setenv("LEXDB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    cli.ok("ingest", parsed, "--corpus", "own")
    for command in (["type-text", parsed, "--format", "json"], ["build", "--corpus", "own"]):
        message = cli.fails(*command)
        assert ("another checksum" if reachable else "unreachable") in message
        assert all(part in message for part in (downloads.ENCODER, "model_quantized.onnx", "LEXDB_ENCODER"))
    assert cli.json("runs", "--corpus", "own") == []
    assert [path for path in settings.cache().iterdir() if path.suffix != ".lock"] == []
