"""One table of sentences, each as RASP, C&C, UD and spaCy would parse it, with one analysis for all four.

Words are form/lemma/Penn/CLAWS. Relations name their words, which are distinct within a sentence.
"""

import pytest

from tests.corpus import analysed, conllu

TABLE = {
    "transitive": (
        "Banks/bank/NNS/NN2 raised/raise/VBD/VVD rates/rate/NNS/NN2",
        "ncsubj raised Banks _, dobj raised rates",
        "ncsubj raised Banks _, dobj raised rates",
        "nsubj raised Banks, obj raised rates",
        "nsubj raised Banks, dobj raised rates",
        ["raise NP obj=rate subj=bank"],
    ),
    "passive": (
        "Shares/share/NNS/NN2 were/be/VBD/VBDR bought/buy/VBN/VVN by/by/IN/II funds/fund/NNS/NN2",
        "ncsubj bought Shares _, aux bought were, passive bought, iobj bought by, dobj by funds",
        "ncsubj bought Shares obj, aux bought were, ncmod _ bought by, dobj by funds",
        "nsubj:pass bought Shares, aux:pass bought were, obl:agent bought funds, case funds by",
        "nsubjpass bought Shares, auxpass bought were, agent bought by, pobj by funds",
        ["buy* NP obj=share subj=fund"],
    ),
    "coordinated verbs": (
        "Funds/fund/NNS/NN2 bought/buy/VBD/VVD and/and/CC/CC sold/sell/VBD/VVD bonds/bond/NNS/NN2",
        "ncsubj and Funds _, conj and bought, conj and sold, dobj and bonds",
        "ncsubj bought Funds _, ncsubj sold Funds _, conj and bought, conj and sold, dobj bought bonds, dobj sold bonds",
        "nsubj bought Funds, conj bought sold, cc sold and, obj bought bonds",
        "nsubj bought Funds, cc bought and, conj bought sold, dobj sold bonds",
        ["buy NP obj=bond subj=fund", "sell NP obj=bond subj=fund"],
    ),
    "coordinated nouns": (
        "Farms/farm/NNS/NN2 grow/grow/VBP/VV0 oats/oat/NNS/NN2 and/and/CC/CC beans/bean/NNS/NN2",
        "ncsubj grow Farms _, dobj grow and, conj and oats, conj and beans",
        "ncsubj grow Farms _, dobj grow oats, dobj grow beans, conj and oats, conj and beans",
        "nsubj grow Farms, obj grow oats, conj oats beans, cc beans and",
        "nsubj grow Farms, dobj grow oats, cc oats and, conj oats beans",
        ["grow NP obj=bean obj=oat subj=farm"],
    ),
    "subject relative": (
        "Firms/firm/NNS/NN2 which/which/WDT/DDQ cut/cut/VBD/VVD jobs/job/NNS/NN2 survived/survive/VBD/VVD",
        "ncsubj survived Firms _, cmod _ Firms cut, ncsubj cut which _, dobj cut jobs",
        "ncsubj survived Firms _, cmod which Firms cut, ncsubj cut Firms _, dobj cut jobs",
        "nsubj survived Firms, acl:relcl Firms cut, nsubj cut which, obj cut jobs",
        "nsubj survived Firms, relcl Firms cut, nsubj cut which, dobj cut jobs",
        ["cut NP obj=job subj=firm", "survive INTRANS subj=firm"],
    ),
    "object relative with no pronoun": (
        "Bonds/bond/NNS/NN2 we/we/PRP/PPIS2 bought/buy/VBD/VVD fell/fall/VBD/VVD",
        "ncsubj fell Bonds _, cmod _ Bonds bought, ncsubj bought we _",
        "ncsubj fell Bonds _, cmod _ Bonds bought, ncsubj bought we _, dobj bought Bonds",
        "nsubj fell Bonds, acl:relcl Bonds bought, nsubj bought we",
        "nsubj fell Bonds, relcl Bonds bought, nsubj bought we",
        ["buy NP obj=bond subj=we", "fall INTRANS subj=bond"],
    ),
    "subject control": (
        "Firms/firm/NNS/NN2 want/want/VBP/VV0 to/to/TO/TO hire/hire/VB/VV0 clerks/clerk/NNS/NN2",
        "ncsubj want Firms _, xcomp to want hire, dobj hire clerks",
        "ncsubj want Firms _, xcomp to want hire, ncsubj hire Firms _, dobj hire clerks",
        "nsubj want Firms, xcomp want hire, mark hire to, obj hire clerks",
        "nsubj want Firms, xcomp want hire, aux hire to, dobj hire clerks",
        ["want TO-INF-SC clause=hire subj=firm", "hire NP obj=clerk subj=firm"],
    ),
    "raising to object": (
        "We/we/PRP/PPIS2 expect/expect/VBP/VV0 sales/sale/NNS/NN2 to/to/TO/TO fall/fall/VB/VV0",
        "ncsubj expect We _, dobj expect sales, xcomp to expect fall, ncsubj fall sales _",
        "ncsubj expect We _, dobj expect sales, xcomp to expect fall, ncsubj fall sales _",
        "nsubj expect We, obj expect sales, xcomp expect fall, mark fall to",
        "nsubj expect We, ccomp expect fall, nsubj fall sales, aux fall to",
        ["expect NP-TOBE clause=fall obj=sale subj=we", "fall INTRANS subj=sale"],
    ),
    "particle": (
        "She/she/PRP/PPHS1 gave/give/VBD/VVD up/up/RP/RP sugar/sugar/NN/NN1",
        "ncsubj gave She _, ncmod prt gave up, dobj gave sugar",
        "ncsubj gave She _, ncmod _ gave up, dobj gave sugar",
        "nsubj gave She, compound:prt gave up, obj gave sugar",
        "nsubj gave She, prt gave up, dobj gave sugar",
        ["give_up PART-NP obj=sugar subj=she"],
    ),
    "double object": (
        "Banks/bank/NNS/NN2 lent/lend/VBD/VVD farmers/farmer/NNS/NN2 money/money/NN/NN1",
        "ncsubj lent Banks _, dobj lent farmers, obj2 lent money",
        "ncsubj lent Banks _, dobj lent farmers, obj2 lent money",
        "nsubj lent Banks, iobj lent farmers, obj lent money",
        "nsubj lent Banks, dative lent farmers, dobj lent money",
        ["lend NP-NP obj=money recipient=farmer subj=bank"],
    ),
    "passive of a double object": (
        "Clerks/clerk/NNS/NN2 were/be/VBD/VBDR given/give/VBN/VVN keys/key/NNS/NN2",
        "ncsubj given Clerks _, aux given were, passive given, dobj given keys",
        "ncsubj given Clerks obj, aux given were, dobj given keys",
        "nsubj:pass given Clerks, aux:pass given were, obj given keys",
        "nsubjpass given Clerks, auxpass given were, dobj given keys",
        ["give* NP-NP obj=key recipient=clerk"],
    ),
    "argument and adjunct phrases": (
        "Towns/town/NNS/NN2 depend/depend/VBP/VV0 on/on/IN/II trade/trade/NN/NN1 in/in/IN/II winter/winter/NN/NNT1",
        "ncsubj depend Towns _, iobj depend on, dobj on trade, iobj depend in, dobj in winter",
        "ncsubj depend Towns _, ncmod _ depend on, dobj on trade, ncmod _ depend in, dobj in winter",
        "nsubj depend Towns, obl depend trade, case trade on, obl depend winter, case winter in",
        "nsubj depend Towns, prep depend on, pobj on trade, prep depend in, pobj in winter",
        ["depend PP pp:in~=winter pp:on=trade subj=town"],
    ),
    "that-clause with an auxiliary": (
        "He/he/PRP/PPHS1 said/say/VBD/VVD that/that/IN/CST costs/cost/NNS/NN2 will/will/MD/VM rise/rise/VB/VV0",
        "ncsubj said He _, ccomp that said rise, ncsubj rise costs _, aux rise will",
        "ncsubj said He _, ccomp that said will, ncsubj rise costs _, aux rise will",
        "nsubj said He, ccomp said rise, mark rise that, nsubj rise costs, aux rise will",
        "nsubj said He, ccomp said rise, mark rise that, nsubj rise costs, aux rise will",
        ["say THAT-S clause=rise subj=he", "rise INTRANS subj=cost"],
    ),
    "quoted speech": (
        "Costs/cost/NNS/NN2 rose/rise/VBD/VVD ;/;/:/; said/say/VBD/VVD Smith/Smith/NNP/NP1",
        "ncsubj rose Costs _, ta quote said rose, obj said Smith",
        "ncsubj rose Costs _, ccomp _ said rose, ncsubj said Smith inv",
        "nsubj rose Costs, parataxis rose said, nsubj said Smith",
        "nsubj rose Costs, ccomp said rose, nsubj said Smith",
        ["rise INTRANS subj=cost", "say S clause=rise subj=Smith"],
    ),
    "copula": (
        "Prices/price/NNS/NN2 have/have/VBP/VH0 been/be/VBN/VBN high/high/JJ/JJ",
        "ncsubj been Prices _, aux been have, xcomp _ been high",
        "ncsubj been Prices _, aux been have, xcomp _ been high",
        "nsubj high Prices, aux high have, cop high been",
        "nsubj been Prices, aux been have, acomp been high",
        ["be ADJP-PRED-RS subj=price"],
    ),
    "existential": (
        "There/there/EX/EX are/be/VBP/VBR risks/risk/NNS/NN2",
        "ncsubj are There _, xcomp _ are risks",
        "ncsubj are There _, xcomp _ are risks",
        "expl are There, nsubj are risks",
        "expl are There, attr are risks",
        ["be INTRANS subj=risk"],
    ),
    "small clause": (
        "Rain/rain/NN/NN1 made/make/VBD/VVD roads/road/NNS/NN2 wet/wet/JJ/JJ",
        "ncsubj made Rain _, dobj made roads, xcomp _ made wet",
        "ncsubj made Rain _, dobj made roads, xcomp _ made wet",
        "nsubj made Rain, obj made roads, xcomp made wet",
        "nsubj made Rain, ccomp made wet, nsubj wet roads",
        ["make NP-ADJP obj=road subj=rain"],
    ),
    "preposition and gerund": (
        "They/they/PRP/PPHS2 accused/accuse/VBD/VVD him/he/PRP/PPHO1 of/of/IN/IO lying/lie/VBG/VVG",
        "ncsubj accused They _, dobj accused him, xcomp _ accused of, xcomp _ of lying",
        "ncsubj accused They _, dobj accused him, iobj accused of, xcomp _ of lying",
        "nsubj accused They, obj accused him, advcl accused lying, mark lying of",
        "nsubj accused They, dobj accused him, prep accused of, pcomp of lying",
        ["accuse NP-P-ING-OC obj=he pp:of=lie subj=they", "lie INTRANS subj=he"],
    ),
    "name and quantity": (
        "Acme/Acme/NNP/NP1 Corp/Corp/NNP/NP1 rose/rise/VBD/VVD 5/5/CD/MC pct/pct/NN/NNU",
        "ncsubj rose Corp _, ncmod _ Corp Acme, dobj rose pct, ncmod num pct 5",
        "ncsubj rose Corp _, ncmod _ Corp Acme, dobj rose pct, ncmod _ pct 5",
        "nsubj rose Acme, flat Acme Corp, obl:unmarked rose pct, nummod pct 5",
        "nsubj rose Corp, compound Corp Acme, npadvmod rose pct, nummod pct 5",
        ["rise NP obj=5 pct subj=Acme Corp"],
    ),
}
AFFIXES = {
    "NN2": "+s",
    "VVD": "+ed",
    "VVN": "+en",
    "VVG": "+ing",
    "VBDR": "+ed",
    "VBN": "+en",
    "VBR": "+",
    "PPHO1": "+",
}


def as_rasp(words, relations):
    spelt = {w[0]: f"|{w[1]}{AFFIXES.get(w[3], '')}:{n}_{w[3]}|" for n, w in enumerate(words, 1)}
    lines = [f"(|{label}| {' '.join(spelt.get(field, field) for field in fields)})" for label, *fields in relations]
    return "\n".join(["(" + " ".join(f"|{word[0]}|" for word in words) + ") 1 ; (-9.0)", "gr-list: 1", *lines])


def as_candc(words, relations):
    spelt = {word[0]: f"{word[0]}_{n}" for n, word in enumerate(words)}
    lines = [f"({label} {' '.join(spelt.get(field, field) for field in fields)})" for label, *fields in relations]
    return "\n".join([*lines, "<c> " + " ".join(f"{form}|{lemma}|{tag}|O|O|N" for form, lemma, tag, _ in words)])


def as_conllu(words, relations):
    numbers = {word[0]: n for n, word in enumerate(words, 1)}
    attached = {dep: f"{numbers[head]}/{label}" for label, head, dep in relations}
    return conllu(" ".join(f"{form}/{lemma}/{tag}/{attached.get(form, '0/root')}" for form, lemma, tag, _ in words))


PARSERS = {
    "rasp": ("rasp", as_rasp),
    "candc": ("candc", as_candc),
    "ud": ("conll", as_conllu),
    "spacy": ("conll", as_conllu),
}


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize("construction", TABLE)
def test_every_parser_gives_the_same_arguments_and_frame(construction, parser):
    words, *parses, expected = TABLE[construction]
    format_name, spell = PARSERS[parser]
    relations = [relation.split() for relation in parses[list(PARSERS).index(parser)].split(", ")]
    assert analysed(format_name, spell([word.split("/") for word in words.split()], relations)) == expected
