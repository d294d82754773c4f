import random
from importlib.resources import files

import numpy as np
import polars as pl
import pytest

import lexdb
from lexdb.induction import paper_types
from lexdb.induction.evidence import evidence_of
from lexdb.induction.verb_features import Features, Thresholds
from lexdb.lookup.session import Session
from lexdb.model.preferences import Model
from lexdb.store import runs
from tests.corpus import CLASSES, NOUNS, clause, conllu, planted

GOLD = "".join(f"{verb}\t{n}\n" for n, (verbs, *_) in enumerate(CLASSES) for verb in verbs)


def groups(rows):
    found = {}
    for label, member in rows:
        found.setdefault(label, set()).add(member)
    return {frozenset(members) for members in found.values()}


def test_the_planted_nouns_get_the_types_that_are_true_of_them(built):
    types = {row["type_id"]: row for row in built.json("sql", "select * from types")}

    def path(type_id):
        return [*path(types[type_id]["parent"]), types[type_id]["type"]] if type_id else []

    found = dict(built.rows("select head, mode() within group (order by type_id) from arguments group by head"))
    true = {"firm": "Agent", "food": "Food", "price": "Abstraction", "worry": "Abstraction"}
    wrong = {noun for kind, name in true.items() for noun in NOUNS[kind] if name not in path(found[noun])}
    assert wrong <= {"question"}  # which is a speech act too
    assert "Company" in path(found["bank"])
    assert "Money" in path(found["fee"])
    assert "Person" in path(found["nurse"])


def test_a_verbs_senses_are_told_apart(built):
    query = """select head, mode() within group (order by sense), mode() within group (order by pattern_id)
               from verb_uses join arguments using (use_id, verb) where verb = 'raise' and slot = 'obj' group by 1"""
    found = {head: (sense, pattern) for head, sense, pattern in built.rows(query)}
    assert found["fee"] == found["rent"] == found["price"]
    assert found["concern"] == found["fear"]
    assert found["fee"][0] == 1 < found["concern"][0]


def test_every_use_is_in_one_pattern(built):
    assert built.rows("select verb, sum(count) from verb_patterns group by 1 order by 1") == built.rows(
        "select verb, count from verbs order by 1"
    )


@pytest.mark.parametrize("options", [[], ["--features", "F3"], ["--features", "F11", "--method", "pairwise"]])
def test_the_planted_verb_classes_are_found_by_an_experiment(built, write, options):
    before = built.lexicon()
    rows = built.json("cluster", "verbs", "--verbs", write("gold.tsv", GOLD), "-k", 6, *options)
    assert groups((row["class"], row["lemma"]) for row in rows) == {frozenset(verbs) for verbs, *_ in CLASSES}
    assert built.lexicon() == before


def test_rare_verbs_are_attached_and_change_no_class(built, write):
    before = groups(built.rows("select class, lemma from verb_classes"))
    built.ok("ingest", write("more", conllu(clause("worker", "gobble", "soup"))))
    built.ok("cluster", "verbs")
    assert groups(built.rows("select class, lemma from verb_classes where not attached")) == before
    assert built.rows("select neighbours[1] from verb_classes where attached")[0][0] in CLASSES[1][0]


def test_runs_can_be_switched_and_removed(built):
    first = built.lexicon()
    assert "autoclass" in built.fails("cluster", "slots", "-k", 3)
    built.ok("cluster", "slots", "--method", "autoclass", "--tries", 2, "-k", 3, "--use")
    assert built.rows("select count(distinct type_id) from semantic_types") == [(3,)]
    assert "is current" in built.fails("runs", "remove", 4)
    built.ok("runs", "use", 3)
    built.ok("runs", "remove", 4)
    assert built.lexicon() == first
    assert [run["run"] for run in built.json("runs")] == [1, 2, 3]


def test_a_run_older_than_its_corpus_says_so(built, write):
    assert built.ok("show", "raise").err == ""
    built.ok("ingest", write("more", planted(5, seed=9)))
    assert "older than the corpus" in built.ok("show", "raise").err


def test_file_order_makes_no_difference(cli, write):
    paths = [write(f"{n}.conllu", planted(300, seed=n)) for n in range(3)]
    for name, order in (("default", paths), ("other", paths[::-1])):
        cli.ok("ingest", *order, "--corpus", name)
        cli.ok("build", "--corpus", name)
    assert cli.lexicon("other") == cli.lexicon()


def test_too_little_to_cluster_is_said_plainly(cli, write):
    cli.ok("ingest", write("a", conllu("Stop/stop/VB/0/ROOT")))
    assert "too little to cluster" in cli.fails("build")
    assert "lexdb build" in cli.fails("type-text", write("b", "Prices fell."))
    cli.ok("ingest", write("c", conllu(clause("bank", "raise", "rate"))))
    assert "too little to cluster" in cli.ok("build").err
    assert [run["kind"] for run in cli.json("runs")] == ["slots"]


@pytest.mark.parametrize("size", [12, 40, 200])
def test_small_corpora_build_with_no_option(cli, write, size):
    cli.ok("ingest", write("a", planted(size)))
    assert "--background" not in cli.ok("build").err
    assert cli.rows("select sum(count) from verb_patterns") == [(size,)]


def test_the_background_never_shows_as_the_users_counts(cli):
    cli.ok("ingest", files("lexdb.examples") / "finance")
    before = cli.contents()
    cli.ok("build", "--background")
    assert cli.contents() == before
    assert cli.rows("select head from semantic_types where head not like '<%' except select head from arguments") == []
    assert cli.rows("select sum(count) from verb_patterns") == cli.rows("select sum(count) from verbs")


@pytest.mark.parametrize("options", [[], ["--background"], ["--method", "autoclass", "--tries", 8, "--use"]])
def test_each_slots_probabilities_sum_to_one(built, options):
    built.ok("cluster", "slots", *options)
    scope = Session(built.url, "default").scope()
    model = Model(
        {table: runs.read(scope.connection, 4, table) for table in runs.TABLES["slots"] if table != "typed_use"}
    )
    heads = np.arange(model.fillers.height)
    for slot in np.linspace(0, model.slots.height - 1, 12, dtype=int):
        assert model.probability(np.full(heads.size, slot), heads).sum() == pytest.approx(1, abs=1e-4)
    assert model.share(heads).sum() == pytest.approx(1, abs=1e-4)


def test_a_noun_never_seen_with_a_verb_fits_it_if_its_kind_does(built):
    lexicon = lexdb.connect(built.url)
    assert lexicon.examples("eat", head="pie") == ()
    soup, pie, rent = (lexicon.fit("eat", "obj", noun) for noun in ("soup", "pie", "rent"))
    assert soup > pie > -1 > -3 > rent  # below -3, it is a misfit
    assert lexicon.fit("eat", "obj", "zeppelin") is None


def test_the_papers_method_gives_one_pattern_a_verb(built):
    types = built.json("cluster", "slots", "--method", "autoclass", "--selection", "idf", "--tries", 12, "--use")
    assert sum(row["weight"] for row in types if row["origin"] == "corpus") == pytest.approx(66)  # the planted slots
    assert built.rows("select count(*), count(distinct verb) from verb_patterns") == [(36, 36)]
    slots = built.rows(
        "select verb, type_id from pattern_slots where slot = 'obj' and verb in ('eat', 'cook', 'cut') order by 1"
    )
    assert slots[0][1] == slots[2][1] != slots[1][1]


def test_a_rare_verb_borrows_from_its_synset():
    pairs = pl.DataFrame({"verb": ["buy", "sell"], "slot": "obj", "filler": ["share", "bond"], "count": [9, 9]})
    uses = pl.DataFrame({"verb": ["buy", "sell", "purchase"], "count": [9, 9, 1]})
    assert paper_types.boosts(pairs, uses).rows() == [("purchase", "obj", "share", 9)]


def test_boosted_counts_are_kept_apart(built, write):
    built.ok(
        "ingest",
        write(
            "more",
            conllu(clause("bank", "reduce"), clause("bank", "publish", "story").replace("publish", "bring_out")),
        ),
    )
    built.ok("cluster", "slots", "--method", "autoclass", "--tries", 3, "--use")
    ((count, boosted),) = built.rows(
        "select count, boosted from verb_slot where run_id = 4 and verb = 'reduce' and slot = 'obj'"
    )
    assert count == 0 < boosted
    assert built.rows("select slot from argument_heads where verb = 'reduce'") == [("subj",)]


def test_a_users_name_follows_its_type_through_a_rebuild(built, write):
    food = "select type from semantic_types where head = 'soup' order by weight desc limit 1"
    built.ok("types", "rename", built.rows(food)[0][0], "Grub {1}")
    assert built.rows("select pattern from verb_patterns where verb = 'eat'")[0][0].endswith("eat [Grub {1}]")
    assert "Another type" in built.fails("types", "rename", "Money", "grub {1}")
    built.ok("ingest", write("more", conllu(*[clause("worker", "eat", noun) for noun in NOUNS["food"]] * 300)))
    built.ok("build", "--seed", 5)
    assert built.rows(food) == [("Grub {1}",)]
    assert built.rows("select pattern from verb_patterns where verb = 'eat'")[0][0].endswith("eat [Grub {1}]")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("F1", {"near bank": 1, "near rate": 1, "near level": 1}),
        ("F2", {"pp:to": 1}),
        ("F3", {"pp:to": 1, "subj bank": 1, "obj rate": 1, "iobj level": 1}),
        ("F4", {"49": 1}),
        ("F6", {"49 VBD": 1}),
        ("F7", {"49 pp:to": 1}),
        ("F9", {"49 pp:to": 1, "49 pp:to subj bank": 1}),
        ("F10", {"49 pp:to": 1, "49 pp:to obj rate": 1}),
    ],
)
def test_feature_sets(cli, write, name, expected):
    cli.ok(
        "ingest",
        write("a", conllu(clause("bank", "raise", "rate") + " to/to/IN/3/prep level/level/NN/6/pobj")),
    )
    with evidence_of(Session(cli.url, "default").connection, "default") as evidence:
        counts = Features(evidence, pl.Series(["raise"]), 1, 0, Thresholds(0, 1)).counts(name)
    assert dict(zip(counts.columns, counts.matrix.toarray()[0], strict=True)) == expected


def test_an_entity_class_too_long_for_an_index_is_cut(built, write):
    name = random.Random(0).randbytes(3000).hex()
    built.ok("ingest", write("a", conllu(f"Banks/bank/NNS/2/nsubj cut/cut/VBD/0/ROOT p53/p53/NN/2/dobj/NER=B-{name}")))
    built.ok("build")
    assert built.rows("select entity from arguments where head = 'p53'") == [(name[:200],)]


def test_exactly_the_type_named_is_renamed(built):
    Session(built.url, "default").connection.execute(
        "update semantic_type set name = (array['US', 'Us', '1001'])[type_id - 1000] where type_id in (1001, 1002, 1003)"
    )
    assert "could be" in built.fails("types", "rename", "us", "Mine")
    assert "could be" in built.fails("types", "rename", "1001", "Mine")
    built.ok("types", "rename", "Us", "Mine")
    assert built.rows("select type from types where type_id = 1002") == [("Mine",)]


def test_a_name_whose_type_is_gone_is_reported_and_goes_to_no_other(built):
    built.ok("cluster", "slots", "--method", "autoclass", "--tries", 2, "--use")
    built.ok("types", "rename", 1, "Grub")
    assert "Grub" in built.ok("build").err
    assert "Grub" not in built.ok("types").out
