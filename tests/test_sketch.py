"""Look-ups give the same answers from the sketch as from the counts that it was made of."""

import random
from itertools import product

import pytest

import lexdb
from lexdb.lookup import verbs
from lexdb.lookup.scope import Scope
from lexdb.store import connection, corpora
from tests.corpus import clause, conllu, planted


@pytest.fixture
def varied(cli, write):
    """ "Eat" has more heads, and "bank" more verbs, than a list keeps."""
    chance = random.Random(0)
    heads = [clause("clerk", "eat", f"dish{int(chance.paretovariate(0.1)) % 900}") for _ in range(1500)]
    verbs = [clause("bank", f"act{int(chance.paretovariate(0.3)) % 200}", "fee") for _ in range(600)]
    paid = "Firms/firm/NNS/2/nsubj raised/raise/VBD/0/ROOT $5/$5/CD/2/dobj in/in/IN/2/prep May/May/NNP/4/pobj"
    cli.ok("ingest", write("a", planted(1500)), write("b", conllu(*heads, *verbs, paid)))
    return cli


def answers(url):
    with lexdb.connect(url) as own:
        shown = [own.verb(verb, fillers=most) for verb in ("eat", "raise", "act150") for most in (3, 150)]
        found = [[verb.slots for verb in shown], own._session.scope().ask("commonest_verbs", limit=30)]
        for limit in (2, 100, 300):
            found += [
                own.search(noun, slot=slot, limit=limit) for noun in ("bank", "pie") for slot in (None, "subj", "in")
            ]
            found += [own.search(frame="NP", limit=limit), own.compare("eat", "cook", limit=limit)]
            found += [own.compare("eat", "act150", limit=limit)]
        for wanted in ({}, {"head": "fee"}, {"head": "<money>"}, {"slot": "in"}, {"frame": "NP", "head": "fee"}):
            found += [own.examples("raise", **wanted, limit=limit) for limit in (1, 100, 1000)]
        return [*found, own.examples("raise", frame="NP"), own.examples("eat", slot="obj", head="dish1")]


def test_the_sketch_changes_no_answer(varied):
    before = answers(varied.url)
    varied.ok("build")
    assert varied.rows("select count(*) > 0 from sketch_in_scope where not whole") == [(True,)]
    assert answers(varied.url) == before


def mixed(size):
    """ "Send" in three frames. Its subjects are common, some of them twice in a use, and its objects mostly rare."""
    chance, sentences = random.Random(0), []
    for n in range(size):
        words = ["He/he/PRP/2/nsubj", "sent/send/VBD/0/ROOT"]
        words += [f"box{n % 40}/box{n % 40}/NN/2/dobj"] * (n % 3 > 0)
        words += ["to/to/IN/2/prep", f"him/he/PRP/{len(words) + 1}/pobj"] * (n % 6 == 1)
        words += ["she/she/PRP/1/conj", "he/he/PRP/1/conj", "he/he/PRP/1/conj"] * (n % 2)
        sentences.append(" ".join([*words, *[f"{n}/{n}/./2/punct"] * chance.randint(1, 30)]))
    return conllu(*sentences)


def test_examples_are_the_same_from_the_sketch_with_any_filters(cli, write):
    cli.ok("ingest", write("a", planted(600)), write("b", mixed(900)))
    choices = {"frame": (None, "NP", "INTRANS", "NP-NP"), "slot": (None, "subj", "obj", "to"), "limit": (2, 70, 1000)}
    choices["head"] = None, "he", "<person>", "box1"
    with lexdb.connect(cli.url) as own:
        questions = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
        before = [own.examples("send", **wanted) for wanted in questions]
        own.build()
        assert [own.examples("send", **wanted) for wanted in questions] == before
        assert len(own.examples("send", frame="INTRANS", head="he", limit=1000)) == 300


def test_examples_read_no_more_uses_than_they_choose_among(cli, write):
    cli.ok("ingest", write("a", planted(600)), write("b", mixed(900)))
    cli.ok("build")
    read = "select idx_tup_fetch + seq_tup_read from pg_stat_xact_user_tables where relname = 'verb_use'"
    for frame, slot, head, found in (("NP-NP", "subj", None, 0), ("NP-NP", None, "he", 0), (None, None, "<person>", 2)):
        with connection.open_lexicon(cli.url) as opened, opened.transaction():
            scope = Scope(opened, corpora.require(opened, "default"))
            assert len(verbs.examples(scope, "send", frame, slot, head, None, limit=2)) == found
            assert opened.execute(read).fetchone()[0] <= 10


def test_look_ups_of_common_words_read_the_sketch_alone(built):
    lexicon = lexdb.connect(built.url)
    before = lexicon.verb("raise").slots, lexicon.search("bank"), ()
    spoil = r"delete from argument_head; update head_verb set verbs = E'rob\n', slots = E'obj\n', counts = E'1\n'"
    connection.open_lexicon(built.url).execute(spoil)
    assert (lexicon.verb("raise").slots, lexicon.search("bank"), lexicon.search("bank", slot="obj")) == before


def test_a_sketch_is_not_used_once_the_corpus_has_changed(built, write):
    lexicon = lexdb.connect(built.url)
    lexicon.ingest(write("a", conllu(*[clause("bank", "raise", "flag")] * 500)))
    for _ in ("stale", "renewed"):
        assert lexicon.verb("raise").slots[0].by_count[0].head == "flag"
        assert lexicon.search("bank")[0].verb == "raise"
        assert len(lexicon.examples("raise", head="flag")) == 10
        lexicon.build()
    built.ok("corpora", "remove", "default", "--yes")
    assert built.rows("select count(*) from sketch_uses union all select count(*) from sketch_list") == [(0,), (0,)]
