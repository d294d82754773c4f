import pytest

from lexdb import grammar
from lexdb.grammar.graph import Role
from lexdb.grammar.inventory import NO_FRAME, classify, frames
from lexdb.grammar.lists import VERBS
from tests.corpus import analysed, conllu, read


@pytest.mark.parametrize(
    ("phrase", "head", "entity"),
    [
        ("5/5/CD/4/nummod pct/pct/NN/2/dobj", "5 pct", "percent"),
        ("40/40/CD/4/nummod cts/ct/NNS/2/dobj/NER=B-ORG", "40 cts", "money"),
        ("$/$/$/5/nmod/SpaceAfter=No 3/3/CD/5/compound billion/billion/CD/2/dobj", "$3 billion", "money"),
        ("5/5/CD/5/nummod per/per/IN/5/compound cent/cent/NN/2/dobj", "5 per cent", "percent"),
        ("40/40/CD/6/nummod cents/cent/NNS/6/nmod a/a/DT/6/det share/share/NN/2/dobj", "40 cents", "money"),
        ("600/600/CD/4/nummod jobs/job/NNS/2/dobj", "job", None),
        ("the/the/DT/4/det dollar/dollar/NN/2/dobj", "dollar", None),
        ("1987/1987/CD/2/dobj", "1987", "date"),
        ("Mr./Mr./NNP/4/compound Bingley/Bingley/NNP/2/dobj/NER=B-GPE", "Bingley", "person"),
        ("Acme/Acme/NNP/4/compound Ltd/Ltd/NNP/2/dobj", "Acme Ltd", "organisation"),
        ("Japan/Japan/NNP/2/dobj", "Japan", "place"),
        ("Zorbel/Zorbel/NNP/2/dobj", "Zorbel", "name"),
        ("p53/p53/NN/2/dobj/NER=B-GENE", "p53", "gene"),
        ("her/her/PRP/2/dobj", "she", "person"),
        ("them/them/PRP/2/dobj", "they", None),
    ],
)
def test_heads_and_their_classes(phrase, head, entity):
    analysis = grammar.analyse(read("conll", conllu(f"We/we/PRP/2/nsubj saw/see/VBD/0/ROOT {phrase}")))
    assert analysis.arguments.filter(slot="obj").select("head", "entity").rows() == [(head, entity)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (  # UD v1
            "Towns/town/NNS/2/nsubj rely/rely/VBP/0/root on/on/IN/4/case trade/trade/NN/2/nmod",
            ["rely PP pp:on=trade subj=town"],
        ),
        (  # collapsed Stanford
            "Towns/town/NNS/2/nsubj rely/rely/VBP/0/root on/on/IN/0/erased trade/trade/NN/2/prep_on",
            ["rely PP pp:on=trade subj=town"],
        ),
        (  # no tags and no lemmas
            "Towns/_/_/2/nsubj bought/_/_/0/root ferries/_/_/2/obj",
            ["buy NP obj=ferry subj=town"],
        ),
        (  # a measure is no agent
            "Rates/rate/NNS/3/nsubjpass were/be/VBD/3/auxpass cut/cut/VBN/0/ROOT by/by/IN/3/agent "
            "2/2/CD/6/nummod %/%/NN/4/pobj",
            ["cut* NP-PP obj=rate pp:by=2 %"],
        ),
        (  # a participle before its noun is no use of the verb
            "Rising/rise/VBG/2/amod costs/cost/NNS/3/nsubj hurt/hurt/VBP/0/ROOT",
            ["hurt INTRANS subj=cost"],
        ),
        (  # "promise" keeps control for its subject
            "Banks/bank/NNS/2/nsubj promised/promise/VBD/0/ROOT us/we/PRP/2/dobj to/to/TO/5/aux pay/pay/VB/2/xcomp",
            ["promise NP-TO-INF-SC clause=pay obj=we subj=bank", "pay INTRANS subj=bank"],
        ),
        (  # the pieces of an amount are one argument
            "We/we/PRP/2/nsubj paid/pay/VBD/0/ROOT $/$/$/2/dative/SpaceAfter=No 3/3/CD/5/nummod/SpaceAfter=No m/m/NN/2/dobj",
            ["pay NP obj=$3m subj=we"],
        ),
    ],
)
def test_constructions(sentence, expected):
    assert analysed("conll", conllu(sentence)) == expected


def test_tense_is_unknown_without_tags():
    untagged = grammar.analyse(read("conll", conllu("Towns/_/_/2/nsubj grew/_/_/0/root")))
    tagged = grammar.analyse(read("conll", conllu("Towns/_/NNS/2/nsubj grew/_/VBD/0/root")))
    assert (untagged.uses["tense"].to_list(), tagged.uses["tense"].to_list()) == ([None], ["VBD"])


def test_relations_are_in_rasps_scheme():
    sentence = "Banks/bank/NNS/2/nsubj lent/lend/VBD/0/root us/we/PRP/2/iobj cash/cash/NN/2/obj"
    relations = grammar.analyse(read("conll", conllu(sentence))).grs.select("relation", "dependent")
    assert relations.rows() == [("ncsubj", "bank"), ("dobj", "we"), ("obj2", "cash")]


@pytest.mark.parametrize(("first", "second", "verbs"), [("it", "we", [3]), ("we", "it", []), ("we", "he", [])])
def test_only_the_first_dependent_in_a_role_is_asked_about(first, second, verbs):
    sentence = f"{first}/{first}/PRP/3/nsubj {second}/{second}/PRP/3/nsubj grew/grow/VBD/0/root"
    graph = grammar.graph_of(read("conll", conllu(sentence)))
    assert graph.child_among(("it",), Role.SUBJ).nonzero()[0].tolist() == verbs


def test_the_inventory_is_whole():
    assert sorted(frames()) == list(range(169))
    assert len({frame.name for frame in frames().values()}) == 169
    assert all(frame.coarse and frame.example for scf, frame in frames().items() if scf != NO_FRAME)


def test_every_frame_is_reached_unless_it_is_declared_the_same_as_another():
    for frame in frames().values():
        if not any(condition.startswith("=") for condition in frame.conditions):
            lists = [VERBS[c.removeprefix("verb=")] for c in frame.conditions if c.startswith("verb=")]
            verbs = frozenset.intersection(*lists) if lists else {"blorf"}
            assert frame.scf in {classify(verb, frame.complements, " ".join(frame.conditions)) for verb in verbs}, frame


def test_a_use_that_fits_no_frame_is_counted_as_such():
    assert classify("blorf", "PART NP NP WH-TO", "") == NO_FRAME
