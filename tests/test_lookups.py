import json
import math
from dataclasses import asdict

import pytest

import lexdb
from tests import corpus
from tests.corpus import CLASSES, NOUNS, clause, conllu
from tests.slips import SLIPPED, let_slip

GIVE_UP = "She/she/PRP/2/nsubj gave/give/VBD/0/ROOT up/up/RP/2/prt"


def test_show(built):
    (verb,) = built.json("show", "Cut")
    assert [(frame["frame"], frame["count"]) for frame in verb["frames"]] == [("NP", verb["count"])]
    assert {other["word"] for other in verb["similar"][:4]} < set(CLASSES[0][0])
    fillers = [(f["head"], f["count"], f["log_dice"]) for f in verb["slots"][0]["by_count"]]
    assert fillers == built.rows(
        "select head, count, log_dice from argument_heads where verb = 'cut' and slot = 'obj' order by 2 desc, 1"
    )
    assert len(built.ok("show", "cut").out.splitlines()) < 30


def test_log_dice(cli, write):
    cli.ok(
        "ingest",
        write(
            "a",
            conllu(
                *(
                    clause("bank", verb, noun)
                    for verb, noun in [("cut", "fee"), ("cut", "rate"), ("lift", "rate"), ("lift", "rate")]
                )
            ),
        ),
    )
    (row,) = cli.rows("select log_dice from argument_heads where verb = 'cut' and head = 'rate'")
    assert row[0] == pytest.approx(14 + math.log2(2 * 1 / (2 + 3)))


@pytest.mark.parametrize(
    ("typed", "entry"),
    [(["Ate"], "eat"), (["gave up"], "give_up"), (["give", "up"], "give_up"), (["fell"], "fall")],
)
def test_verbs_are_found_as_people_type_them(built, write, typed, entry):
    built.ok("ingest", write("a", conllu(GIVE_UP, "It/it/PRP/2/nsubj fell/fell/VBD/0/ROOT")))
    assert built.json("show", *typed)[0]["verb"] == entry


def test_an_unknown_verb_gets_suggestions(built):
    assert "Did you mean publish" in built.fails("show", "publsh")


def test_every_count_has_exactly_its_sentences(built):
    lexicon = lexdb.connect(built.url)
    verb, many = lexicon.verb("raise"), {"limit": 10_000}
    filler = verb.slots[0].by_count[0]
    assert len(lexicon.examples("raise", **many)) == verb.count
    assert len(lexicon.examples("raise", frame="np", **many)) == verb.frames[0].count
    assert len(lexicon.examples("raise", slot=filler.slot, head=filler.head, **many)) == filler.count
    for place, pattern in enumerate(verb.patterns, 1):
        assert len(lexicon.examples("raise", pattern=pattern.pattern_id, **many)) == pattern.count
        assert lexicon.examples("raise", pattern=place)[0].text == pattern.example
    assert lexicon.examples("raise", slot="subj", head="rate") == ()


def test_clear_and_distinct_examples_come_first(cli, write):
    rambling = clause("bank", "cut", "fare") + " again/again/RB/3/advmod" * 40
    cli.ok(
        "ingest",
        write("a", conllu(rambling, *[clause("bank", "cut", "fee")] * 2, clause("bank", "cut", "rate"))),
    )
    lines = cli.ok("examples", "cut").out.splitlines()
    assert [line.split()[4] for line in lines[::2]] == ["[fees]", "[rates]", "[fares]", "[fees]"]
    assert lines[:2] == ["The [banks] *cuted* the [fees]", "    a, sentence 2, NP"]


def test_compare_two_corpora_by_log_likelihood(cli, write):
    cli.ok("ingest", write("a", conllu(*[clause("bank", "raise", "rate")] * 9, clause("bank", "raise", "flag"))))
    cli.ok("ingest", write("b", conllu(*[clause("bank", "raise", "flag")] * 20)), "--corpus", "other")
    rate, flag = cli.json("compare", "raise", "--with", "other")
    assert (rate["item"], rate["first_share"], flag["item"], flag["second_count"]) == (
        "rate",
        0.9,
        "flag",
        20,
    )
    assert rate["log_likelihood"] == pytest.approx(2 * 9 * math.log(3))
    assert "nothing to compare" in cli.fails("compare", "raise")


def test_compare_two_verbs(built):
    assert {row["item"] for row in built.json("compare", "cut", "fall") if row["kind"] == "frame"} == {
        "NP",
        "INTRANS",
    }


def test_a_short_comparison_finds_differences_far_down_the_counts(cli, write):
    """The commonest objects differ a little, and the rarest most."""
    counts = {"eat": {f"dish{n}": 30 + 3 * (-1) ** n for n in range(12)} | {"pie": 9, "bun": 8}}
    counts["cook"] = {f"dish{n}": 30 for n in range(12)} | {"stew": 9, "rice": 8}
    clauses = [clause("clerk", verb, noun) for verb, own in counts.items() for noun, n in own.items() for _ in range(n)]
    cli.ok("ingest", write("a", conllu(*clauses)))
    found = cli.json("compare", "eat", "cook", "--limit", "2")
    assert [row["item"] for row in found] == ["pie", "stew", "bun", "rice"]


def test_results_hold_plain_numbers(built):
    with lexdb.connect(built.url) as own:
        found = [own.verb("raise"), *own.examples("raise"), *own.compare("raise", "eat"), *own.similar("bank")]
        found += [*own.search("bank"), *own.search(type="Food"), *own.search(frame="NP"), *own.types(), *own.classes()]
    assert json.loads(json.dumps([asdict(result) for result in found]))[0]["count"] == found[0].count


def test_a_negative_limit_is_refused(built):
    with lexdb.connect(built.url) as own, pytest.raises(lexdb.LexdbError, match="limit cannot be -1"):
        own.examples("raise", limit=-1)


def test_similar_nouns(built):
    assert {row["word"] for row in built.json("similar", "soups")[:4]} < set(NOUNS["food"])


def test_the_commoner_reading_of_a_word_comes_first(cli, write):
    extra = [corpus.clause("bank", "rate", "report"), corpus.clause("bank", "publish", "file")] * 30
    cli.ok("ingest", write("both.conllu", corpus.planted(6000) + "\n" + corpus.conllu(*extra)))
    cli.ok("build")
    for word, order in (("rate", ["noun", "verb"]), ("file", ["verb", "noun"])):
        assert list(dict.fromkeys(row["kind"] for row in cli.json("similar", word))) == order


def test_reverse_search(built):
    food = built.rows("select type from semantic_types where head = 'soup' order by weight desc")[0][0]
    for options, verbs in [
        (["soup", "--slot", "obj"], CLASSES[1][0]),
        (["--type", food], CLASSES[1][0]),
        (["rate", "--slot", "subj"], CLASSES[2][0]),
        (["--frame", "INTRANS"], CLASSES[2][0]),
        (["bank", "--slot", "to"], CLASSES[4][0]),
    ]:
        assert set(verbs) == {row["verb"] for row in built.json("search", *options)}


def test_options_before_a_subcommand_reach_it(built, monkeypatch):
    monkeypatch.setenv("LEXDB_CORPUS", "default")
    assert "no corpus 'other'" in built.fails("corpora", "--corpus", "other", "remove", "--yes")


def test_examples_are_filtered_by_slot_head_and_class_together(cli, write):
    paid = "He/he/PRP/2/nsubj paid/pay/VBD/0/ROOT $5/$5/CD/2/dobj to/to/IN/2/prep a.(b/a.(b/NN/4/pobj"
    cli.ok("ingest", write("a", conllu(paid, clause("money", "pay", "shed"))))
    own = lexdb.connect(cli.url)
    for slot, head, count in [
        (None, "<money>", 1), ("subj", "<money>", 0), ("obj", "he", 0), (None, "he", 1), ("to", None, 1),
        ("to", "a.(b", 1), ("to", "a.(", 0), ("obj", None, 2),
    ]:  # fmt: skip
        assert len(own.examples("pay", slot=slot, head=head)) == count, (slot, head)


def test_python_can_do_what_the_commands_do(built, write):
    own = lexdb.connect(built.url)
    run = own.cluster_verbs(["eat", "cook", "cut", "raise"], classes=2)
    assert (run.current, len(own.class_members(run=run.id))) == (False, 4)
    assert own.run(run.id)["parameters"]["constants"]["clustering.spectral.RESTARTS"] == 50
    own.use_run(run.id)
    assert own.evaluate.verbs(write("gold", "eat\ta\ncook\ta\ncut\tb\nraise\tb\n"))["f"] == 100
    (passage,) = own.type_files(write("new", conllu(clause("nurse", "eat", "soup"))))
    assert [argument.head for argument in passage.arguments] == ["nurse", "soup"]
    own.remove(sources=[own.sources()[0]["source"]])
    assert [(row["corpus"], row["uses"]) for row in own.corpora()] == [("default", 0)]


@pytest.fixture
def slips(cli, write):
    """A parser has left some words inflected, and often."""
    sound = [clause("profit", verb, "stake") for verb in ("sell", "have", "find", "found", "vlog")]
    named = "IBM/IBM/NNP/2/nsubj gave/give/VBD/0/ROOT the/the/DT/4/det stakes/stake/NNS/2/dobj"
    cli.ok("ingest", write("a", conllu(*[SLIPPED] * 25, *sound * 30, named, GIVE_UP)))
    let_slip(cli.url)
    with lexdb.connect(cli.url) as own:
        yield own


def test_a_parsers_slip_does_not_hide_a_verb(slips):
    typed = {"Sold": "sell", " had ": "have", "found": "found", "vlogging": "vlog", "gave  up ": "give_up"}
    assert {word: slips.entry(word)["verb"] for word in typed} == typed
    assert (slips.other_readings("found"), slips.other_readings("sold")) == (["find"], [])
    assert [slips.concordance("sold", exact=exact).count for exact in (False, True)] == [30, 25]


def test_a_parsers_slip_does_not_hide_a_noun(slips):
    typed = {"profits": "profit", " Stakes ": "stake", "ibm": "IBM"}
    assert {word: slips.noun(word)["head"] for word in typed} == typed
    assert [slips.search("profits", exact=exact).occurrences for exact in (False, True)] == [150, 25]


def test_an_entry_with_a_particle_has_its_own_frames(slips):
    assert [[own.frame for own in slips.verb(verb).frames] for verb in ("give up", "give")] == [
        ["PART"],
        ["NP", "PART"],
    ]
    frames = {
        own.item: (own.first_count, own.second_count) for own in slips.compare("give up", "give") if own.kind == "frame"
    }
    assert frames == {"PART": (1, 0), "NP": (0, 1)}


def test_suggestions(slips):
    assert [own["word"] for own in slips.suggestions("fo")] == ["found"]
    assert [own["word"] for own in slips.suggestions("give u")] == ["give up"]
    assert [own["word"] for own in slips.suggestions("gave")] == ["give"]
    assert slips.suggestions(" sta") == [{"kind": "noun", "word": "stake"}]
    assert slips.suggestions("%") == []


def test_search_by_type_lists_every_verb_once(built):
    below = "select type_id from types where type = 'Food' or parent in (select type_id from types where type = 'Food')"
    expected = built.rows(f"select verb, slot, count(*) from arguments where type_id in ({below}) group by 1, 2")
    found = built.json("search", "--type", " food ")
    assert sorted((row["verb"], row["slot"], row["count"]) for row in found) == sorted(expected) != []
    assert all(row["verb"] in row["pattern"] for row in found)


def test_a_class_has_the_patterns_that_its_verbs_share(built):
    with lexdb.connect(built.url) as own:
        found = own.class_of("ate")
        assert found in own.classes()
        assert found.patterns[0].endswith("] ~ [Food]")
        assert {row["family"] for row in own.class_members(found.class_id)} == {found.family}
