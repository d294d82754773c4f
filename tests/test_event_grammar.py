"""Negation, modals, embedding and the events that nouns name, from parses that are spelt out."""

import pytest

from lexdb import grammar
from lexdb.grammar.derivation import derivation_of
from tests.corpus import conllu, read


def stances(format_name, text):
    uses = grammar.analyse(read(format_name, text)).uses
    return [
        " ".join(filter(None, [modal, "not" * negated, verb, under and f"under {under}"]))
        for verb, negated, modal, under in uses.select("verb", "negated", "modal", "under").rows()
    ]


def nominals(sentence):
    analysis = grammar.analyse(read("conll", conllu(sentence)))
    arguments = analysis.nominal_arguments.select("word", "slot", "adjunct", "head").rows_by_key("word")
    return [
        " ".join(["not " * negated + verb, *sorted(f"{s}{'~' * a}={head}" for s, a, head in arguments.get(word, []))])
        for word, verb, negated in analysis.nominals.select("word", "verb", "negated").rows()
    ]


ACME = "Acme/Acme/NNP/{}/nsubj".format


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (f"{ACME(2)} bought/buy/VBD/0/ROOT", ["buy"]),
        (f"{ACME(4)} wo/wo/MD/4/aux n't/n't/RB/4/neg buy/buy/VB/0/ROOT", ["will not buy"]),
        (f"{ACME(4)} no/no/RB/3/neg longer/long/RB/4/advmod sells/sell/VBZ/0/ROOT", ["not sell"]),
        (f"{ACME(4)} not/not/RB/4/preconj only/only/RB/2/advmod bought/buy/VBD/0/ROOT", ["buy"]),
        (
            f"{ACME(4)} may/may/MD/4/aux not/not/RB/4/neg buy/buy/VB/0/ROOT ,/,/,/4/punct sell/sell/VB/4/conj or/or/CC/6/cc lend/lend/VB/6/conj",
            ["may not buy", "may not sell", "may not lend"],
        ),
        (
            f"{ACME(4)} did/do/VBD/4/aux not/not/RB/4/neg buy/buy/VB/0/ROOT but/but/CC/4/cc sold/sell/VBD/4/conj",
            ["not buy", "sell"],
        ),
        (
            f"{ACME(3)} never/never/RB/3/neg borrowed/borrow/VBD/0/ROOT and/and/CC/3/cc grew/grow/VBD/3/conj",
            ["not borrow", "grow"],
        ),
        (
            f"{ACME(4)} will/will/MD/4/aux not/not/RB/4/neg buy/buy/VB/0/ROOT or/or/CC/4/cc we/we/PRP/7/nsubj sell/sell/VBP/4/conj",
            ["will not buy", "sell"],
        ),
        (
            f"{ACME(3)} neither/neither/CC/3/cc:preconj bought/buy/VBD/0/root nor/nor/CC/5/cc sold/sell/VBD/3/conj",
            ["not buy", "not sell"],
        ),
        (
            "Neither/neither/CC/2/preconj Acme/Acme/NNP/5/nsubj nor/nor/CC/2/cc Beta/Beta/NNP/2/conj bid/bid/VBD/0/ROOT",
            ["not bid"],
        ),
        (f"{ACME(2)} sold/sell/VBD/0/ROOT no/no/DT/4/det shares/share/NNS/2/dobj", ["not sell"]),
        (
            f"{ACME(2)} sold/sell/VBD/0/ROOT shares/share/NNS/2/dobj but/but/CC/3/cc no/no/DT/6/det bonds/bond/NNS/3/conj",
            ["sell"],
        ),
        (
            "Nobody/nobody/NN/4/nsubj who/who/WP/3/nsubj bought/buy/VBD/1/relcl wants/want/VBZ/0/ROOT to/to/TO/6/aux sell/sell/VB/4/xcomp",
            ["buy", "not want", "sell under want"],
        ),
        (f"{ACME(4)} is/be/VBZ/4/cop not/not/RB/4/advmod big/big/JJ/0/root", ["not be"]),
        (
            f"{ACME(2)} denied/deny/VBD/0/ROOT buying/buy/VBG/2/xcomp or/or/CC/3/cc selling/sell/VBG/3/conj",
            ["deny", "buy under deny", "sell under deny"],
        ),
        (
            f"{ACME(2)} is/be/VBZ/0/ROOT unlikely/unlikely/JJ/2/acomp to/to/TO/5/aux bid/bid/VB/3/xcomp",
            ["be", "bid under unlikely"],
        ),
        (
            f"{ACME(2)} grew/grow/VBD/0/ROOT without/without/IN/2/prep borrowing/borrow/VBG/3/pcomp",
            ["grow", "not borrow"],
        ),
        ("a/a/DT/2/det failure/failure/NN/0/ROOT to/to/TO/4/aux buy/buy/VB/2/acl", ["buy under fail"]),
        ("a/a/DT/2/det plan/plan/NN/0/ROOT approved/approve/VBN/2/acl", ["approve"]),
        (f"{ACME(2)} ought/ought/MD/0/ROOT to/to/TO/4/aux buy/buy/VB/2/xcomp", ["ought buy"]),
        (f"{ACME(3)} 'd/'d/VBD/3/aux sold/sell/VBN/0/ROOT it/it/PRP/3/dobj", ["sell"]),
    ],
)
def test_what_is_said_of_a_verb(sentence, expected):
    assert stances("conll", conllu(sentence)) == expected


def test_rasp_and_candc_say_the_same():
    rasp = """(|Acme:1_NP1| |may:2_VM| |not:3_XX| |buy:4_VV0| |or:5_CC| |sell:6_VV0|) 1 ; (-1.0)
gr-list: 1
(|ncsubj| |or:5_CC| |Acme:1_NP1| _)
(|aux| |or:5_CC| |may:2_VM|)
(|ncmod| _ |or:5_CC| |not:3_XX|)
(|conj| |or:5_CC| |buy:4_VV0|)
(|conj| |or:5_CC| |sell:6_VV0|)

"""
    candc = """(ncmod _ may_1 not_2)
(conj or_4 sell_5)
(conj or_4 buy_3)
(aux sell_5 may_1)
(aux buy_3 may_1)
(ncsubj buy_3 Acme_0 _)
(ncsubj sell_5 Acme_0 _)
<c> Acme|Acme|NNP|I-NP|O|N may|may|MD|I-VP|O|X not|not|RB|I-VP|O|X buy|buy|VB|I-VP|O|X or|or|CC|O|O|conj sell|sell|VB|I-VP|O|X

"""
    assert stances("rasp", rasp) == stances("candc", candc) == ["may not buy", "may not sell"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "the/the/DT/2/det acquisition/acquisition/NN/0/ROOT of/of/IN/2/prep Beta/Beta/NNP/3/pobj by/by/IN/2/prep Acme/Acme/NNP/5/pobj",
            ["acquire obj=Beta subj=Acme"],
        ),
        (  # UD
            "Acme/Acme/NNP/3/nmod:poss 's/'s/POS/1/case purchase/purchase/NN/0/root of/of/IN/5/case Beta/Beta/NNP/3/nmod",
            ["purchase obj=Beta subj=Acme"],
        ),
        (
            "its/its/PRP$/2/poss sale/sale/NN/0/ROOT by/by/IN/2/prep Acme/Acme/NNP/3/pobj",
            ["sell obj=it subj=Acme"],
        ),
        (
            "Sox9/Sox9/NNP/2/compound expression/expression/NN/0/ROOT in/in/IN/2/prep chondrocytes/chondrocyte/NNS/3/pobj",
            ["express obj=Sox9 pp:in~=chondrocyte"],
        ),
        ("no/no/DT/2/det rise/rise/NN/0/ROOT in/in/IN/2/prep prices/price/NNS/3/pobj", ["not rise subj=price"]),
        (
            "approval/approval/NN/0/ROOT of/of/IN/1/prep shareholders/shareholder/NNS/2/pobj",
            ["approve subj=shareholder"],
        ),
        ("approval/approval/NN/0/ROOT of/of/IN/1/prep drugs/drug/NNS/2/pobj", ["approve obj=drug"]),
        ("the/the/DT/2/det building/building/NN/3/nsubj collapsed/collapse/VBD/0/ROOT", []),
        ("the/the/DT/2/det building/building/NN/0/ROOT of/of/IN/2/prep dams/dam/NNS/3/pobj", ["build obj=dam"]),
        ("her/her/PRP$/2/poss name/name/NN/0/ROOT", []),
        ("the/the/DT/2/det buyer/buyer/NN/0/ROOT of/of/IN/2/prep Beta/Beta/NNP/3/pobj", []),
        (
            f"{ACME(2)} made/make/VBD/0/ROOT a/a/DT/4/det bid/bid/NN/2/dobj for/for/IN/2/prep Beta/Beta/NNP/5/pobj",
            ["bid pp:for=Beta subj=Acme"],
        ),
        (
            "purchase/purchase/NN/0/ROOT and/and/CC/1/cc sale/sale/NN/1/conj of/of/IN/3/prep land/land/NN/4/pobj",
            ["purchase obj=land", "sell obj=land"],
        ),
    ],
)
def test_nouns_that_name_events(sentence, expected):
    assert nominals(sentence) == expected


@pytest.mark.parametrize(
    ("noun", "verb"),
    [
        ("phosphorylation", "phosphorylate"),
        ("downregulation", "downregulate"),
        ("tokenisation", "tokenise"),
        ("takeover", "take_over"),
        ("loss", "lose"),
        ("morning", None),
        ("electricity", None),
        ("enhancer", None),
    ],
)
def test_the_verb_behind_a_noun(noun, verb):
    assert getattr(derivation_of(noun), "verb", None) == verb


@pytest.mark.parametrize(
    ("sentence", "verb", "arguments"),
    [
        (
            f"{ACME(2)} has/have/VBZ/0/root plans/plan/NNS/2/obj to/to/TO/5/mark sell/sell/VB/3/acl",
            "sell",
            [("subj", "Acme")],
        ),
        (f"{ACME(2)} ought/ought/MD/0/ROOT to/to/TO/4/aux buy/buy/VB/2/xcomp", "buy", [("subj", "Acme")]),
        ("shares/share/NNS/0/root to/to/TO/3/mark buy/buy/VB/1/acl", "buy", [("obj", "share")]),
        (
            f"{ACME(2)} bought/buy/VBD/0/root Beta/Beta/NNP/2/obj ,/,/,/6/punct not/not/RB/6/advmod Gamma/Gamma/NNP/3/conj",
            "buy",
            [("subj", "Acme"), ("obj", "Beta")],
        ),
    ],
)
def test_arguments_that_a_parse_leaves_out(sentence, verb, arguments):
    analysis = grammar.analyse(read("conll", conllu(sentence)))
    assert analysis.arguments.join(analysis.uses.filter(verb=verb), "word").select("slot", "head").rows() == arguments


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "sale/sale/NN/0/ROOT of/of/IN/1/prep land/land/NN/2/pobj to/to/IN/3/prep farmers/farmer/NNS/4/pobj",
            ["sell obj=land pp:to=farmer"],
        ),
        (
            "merger/merger/NN/0/ROOT between/between/IN/1/prep banks/bank/NNS/2/pobj",
            ["merge subj=bank"],
        ),
        ("a/a/DT/3/det price/price/NN/3/compound increase/increase/NN/0/ROOT", ["increase obj=price"]),
        (
            "removal/removal/NN/0/ROOT ,/,/,/1/punct destruction/destruction/NN/1/conj or/or/CC/3/cc alteration/alteration/NN/3/conj of/of/IN/5/prep files/file/NNS/6/pobj",
            ["remove obj=file", "destroy obj=file", "alter obj=file"],
        ),
        (
            "his/his/PRP$/2/poss arrival/arrival/NN/0/ROOT and/and/CC/2/cc departure/departure/NN/2/conj",
            ["arrive subj=he", "depart subj=he"],
        ),
        (
            "Melting/melt/VBG/4/csubj of/of/IN/1/prep ice/ice/NN/2/pobj helps/help/VBZ/0/ROOT",
            ["melt subj=ice"],
        ),
        ("Dreaming/dream/VBG/4/csubj of/of/IN/1/prep ice/ice/NN/2/pobj helps/help/VBZ/0/ROOT", []),
        (
            "activation/activation/NN/0/ROOT of/of/IN/1/prep Erk2/erk2/VBN/2/pcomp by/by/IN/3/agent insulin/insulin/NN/4/pobj",
            ["activate obj=erk2 subj=insulin"],
        ),
    ],
)
def test_a_nouns_arguments_wherever_the_parser_hung_them(sentence, expected):
    assert nominals(sentence) == expected
