"""Parses with a mistake that parsers often make, and phrases that a parse does not mark as arguments."""

import pytest

from tests.corpus import analysed, conllu

CASES = {
    "a clipped has that is set apart": (
        "He/he/PRP/3/nsubjpass 's/be/VBZ/3/auxpass found/find/VBN/0/ROOT work/work/NN/3/dobj",
        ["find NP obj=work subj=he"],
    ),
    "an adverb before an attempt": (
        "We/we/PRP/2/nsubj fought/fight/VBD/0/ROOT hard/hard/RB/2/advmod to/to/TO/5/aux survive/survive/VB/2/advcl",
        ["fight TO-INF-SC clause=survive subj=we", "survive INTRANS subj=we"],
    ),
    "an adjective taken for a clause": (
        "Juries/jury/NNS/2/nsubj found/find/VBD/0/ROOT him/he/PRP/2/dobj guilty/guilty/JJ/2/ccomp",
        ["find NP-ADJP-PRED obj=he subj=jury"],
    ),
    "a participle with an adverb is a verb": (
        "newly/newly/RB/2/advmod issued/issue/VBN/3/amod shares/share/NNS/0/ROOT",
        ["issue* NP obj=share"],
    ),
    "but not in a compound adjective": ("left/left/RB/2/advmod handed/hand/VBN/3/amod clerks/clerk/NNS/0/ROOT", []),
    "a free relative is an object": (
        "We/we/PRP/2/nsubj sold/sell/VBD/0/ROOT what/what/WP/5/dobj we/we/PRP/5/nsubj owned/own/VBD/2/ccomp",
        ["sell NP clause=own subj=we", "own NP obj=what subj=we"],
    ),
    "a name before as": (
        "as/as/IN/4/mark it/it/PRP/4/nsubjpass is/be/VBZ/4/auxpass called/call/VBN/0/ROOT",
        ["call* NP-NP-PRED obj=it"],
    ),
    "a quotation without a verb": (
        "She/she/PRP/2/nsubj replied/reply/VBD/0/ROOT :/:/:/2/punct “/“/``/2/punct No/no/UH/2/intj",
        ["reply S subj=she"],
    ),
    "an opening quote reports nothing": (
        '"/"/``/3/punct She/she/PRP/3/nsubj replied/reply/VBD/0/ROOT',
        ["reply INTRANS subj=she"],
    ),
    "a phrase that the verb draws is taken from the object": (
        "We/we/PRP/2/nsubj accused/accuse/VBD/0/ROOT clerks/clerk/NNS/2/dobj of/of/IN/3/prep theft/theft/NN/4/pobj",
        ["accuse NP-PP obj=clerk pp:of=theft subj=we"],
    ),
    "but not such as": (
        "We/we/PRP/2/nsubj use/use/VBP/0/ROOT fuels/fuel/NNS/2/dobj such/such/JJ/5/amod as/as/IN/3/prep "
        "coal/coal/NN/5/pobj",
        ["use NP obj=fuel subj=we"],
    ),
    "a governed preposition right after a passive": (
        "Fees/fee/NNS/3/nsubjpass were/be/VBD/3/auxpass required/require/VBN/0/ROOT from/from/IN/3/prep "
        "us/we/PRP/4/pobj",
        ["require* NP-PP obj=fee pp:from=we"],
    ),
    "an object left to be understood": (
        "Allow/allow/VB/0/ROOT to/to/TO/3/aux cool/cool/VB/1/xcomp",
        ["allow NP-TO-INF-OC clause=cool", "cool INTRANS"],
    ),
    "a rate is no second object": (
        "We/we/PRP/2/nsubj pay/pay/VBP/0/ROOT 4/4/CD/4/nummod dlrs/dlr/NNS/2/dobj a/a/DT/6/det share/share/NN/2/dobj",
        ["pay NP obj=4 dlrs subj=we"],
    ),
    "a hyphenated word is one object": (
        "Laws/law/NNS/2/nsubj allow/allow/VBP/0/ROOT co/co/NN/2/dobj/SpaceAfter=No -/-/NN/2/dobj/SpaceAfter=No "
        "operation/operation/NN/2/dobj",
        ["allow NP obj=co-operation subj=law"],
    ),
    "a bare participle is passive": (
        "Pay/pay/VB/0/ROOT where/where/WRB/3/advmod demanded/demand/VBN/1/advcl",
        ["pay INTRANS", "demand* NP"],
    ),
    "but not after a perfect": (
        "We/we/PRP/3/nsubj have/have/VBP/3/aux come/come/VBN/0/ROOT and/and/CC/3/cc paid/pay/VBN/3/conj",
        ["come INTRANS subj=we", "pay INTRANS subj=we"],
    ),
    "a clipped has": (
        "She/she/PRP/3/nsubjpass/SpaceAfter=No 's/be/VBZ/3/auxpass bought/buy/VBN/0/ROOT fuel/fuel/NN/3/dobj",
        ["buy NP obj=fuel subj=she"],
    ),
    "a verb that has no passive": (
        "Much/much/NN/3/nsubjpass/SpaceAfter=No 's/be/VBZ/3/auxpass occurred/occur/VBN/0/ROOT",
        ["occur INTRANS subj=much"],
    ),
    "a time after a passive": (
        "Ships/ship/NNS/3/nsubjpass were/be/VBD/3/auxpass built/build/VBN/0/ROOT that/that/DT/5/det year/year/NN/3/dobj",
        ["build* NP obj=ship"],
    ),
    "a relative clause taken for a complement": (
        "Ships/ship/NNS/0/ROOT that/that/IN/4/mark yards/yard/NNS/4/nsubj built/build/VBD/1/acl",
        ["build NP obj=ship subj=yard"],
    ),
    "a complement taken for a relative clause": (
        "Fears/fear/NNS/0/ROOT that/that/WDT/4/dobj errors/error/NNS/4/nsubj occur/occur/VBP/1/relcl",
        ["occur INTRANS subj=error"],
    ),
    "an infinitive hung on the object": (
        "Debts/debt/NNS/2/nsubj force/force/VBP/0/ROOT firms/firm/NNS/2/dobj to/to/TO/5/aux merge/merge/VB/3/acl",
        ["force NP-TO-INF-OC clause=merge obj=firm subj=debt", "merge INTRANS subj=firm"],
    ),
    "an attempt is no purpose": (
        "Firms/firm/NNS/2/nsubj struggle/struggle/VBP/0/ROOT to/to/TO/4/aux survive/survive/VB/2/advcl",
        ["struggle TO-INF-SC clause=survive subj=firm", "survive INTRANS subj=firm"],
    ),
    "two objects taken for a small clause": (
        "Judges/judge/NNS/2/nsubj denied/deny/VBD/0/ROOT him/he/PRP/4/nsubj bail/bail/NN/2/ccomp",
        ["deny NP-NP obj=bail recipient=he subj=judge"],
    ),
    "the subject follows there": (
        "There/there/EX/2/expl arose/arise/VBD/0/ROOT doubts/doubt/NNS/2/dobj",
        ["arise INTRANS subj=doubt"],
    ),
    "the subject of a tough adjective is an object": (
        "Fuel/fuel/NN/2/nsubj is/be/VBZ/0/ROOT easy/easy/JJ/2/acomp to/to/TO/5/aux obtain/obtain/VB/3/xcomp",
        ["be ADJP-PRED-RS subj=fuel", "obtain NP obj=fuel"],
    ),
    "an object that the parse lost": (
        "We/we/PRP/2/nsubj live/live/VBP/0/ROOT by/by/IN/2/prep providing/provide/VBG/3/pcomp",
        ["live INTRANS pp:by~=provide subj=we", "provide NP subj=we"],
    ),
    "a verb that often has an object may still lack one": (
        "Ice/ice/NN/2/nsubj formed/form/VBD/0/ROOT",
        ["form INTRANS subj=ice"],
    ),
    "an idiom's phrase is the verb's": (
        "Clerks/clerk/NNS/2/nsubj took/take/VBD/0/ROOT care/care/NN/2/dobj of/of/IN/3/prep keys/key/NNS/4/pobj",
        ["take NP-PP obj=care pp:of=key subj=clerk"],
    ),
    "any other is the noun's": (
        "Clerks/clerk/NNS/2/nsubj took/take/VBD/0/ROOT boxes/box/NNS/2/dobj of/of/IN/3/prep keys/key/NNS/4/pobj",
        ["take NP obj=box subj=clerk"],
    ),
    "nor is one after a determiner": (
        "We/we/PRP/2/nsubj had/have/VBD/0/ROOT a/a/DT/4/det deal/deal/NN/2/dobj of/of/IN/4/prep luck/luck/NN/5/pobj",
        ["have NP obj=deal subj=we"],
    ),
    "a set phrase": (
        "Clerks/clerk/NNS/2/nsubj fell/fall/VBD/0/ROOT in/in/IN/2/prep love/love/NN/3/pobj",
        ["fall PP pp:in=love subj=clerk"],
    ),
    "a passive that is spelt out stays one": (
        "He/he/PRP/3/nsubjpass was/be/VBD/3/auxpass looked/look/VBN/0/ROOT",
        ["look* NP obj=he"],
    ),
    "an extent": (
        "Fees/fee/NNS/2/nsubj rose/rise/VBD/0/ROOT by/by/IN/2/prep 2/2/CD/5/nummod %/%/NN/3/pobj",
        ["rise PP pp:by=2 % subj=fee"],
    ),
    "a means": (
        "We/we/PRP/2/nsubj cut/cut/VBD/0/ROOT costs/cost/NNS/2/dobj by/by/IN/2/prep waiting/wait/VBG/4/pcomp",
        ["cut NP obj=cost pp:by~=wait subj=we", "wait INTRANS subj=we"],
    ),
    "a time that the verb calls for": (
        "Debts/debt/NNS/2/nsubj led/lead/VBD/0/ROOT to/to/IN/2/prep hard/hard/JJ/5/amod times/time/NNS/3/pobj",
        ["lead PP pp:to=time subj=debt"],
    ),
}


@pytest.mark.parametrize(("sentence", "expected"), CASES.values(), ids=CASES)
def test_repairs(sentence, expected):
    assert analysed("conll", conllu(sentence)) == expected
