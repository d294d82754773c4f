"""Damaged and marked-up prose gives the arguments of clean prose, at true offsets."""

import pytest

from lexdb.documents.paragraphs import paragraphs
from lexdb.documents.respelling import respelt
from tests.corpus import analysed, conllu, read


def clean(text):
    return " | ".join(unit.text for unit in paragraphs(text))


@pytest.mark.parametrize(
    ("saved", "meant"),
    [
        ("The commit-\r\ntee met in pri-\n  vate.", "The committee met in private."),
        ("A well-\nknown kinase phosphor-\nylates it.", "A well-known kinase phosphorylates it."),
        ("The anti-\nSoviet pre-\nand post-war years of IL-\n2.", "The anti-Soviet pre- and post-war years of IL-2."),
        ("The wholly- owned depart- ment closed.", "The wholly-owned department closed."),
        ("The hos\xad\npital o\ufb00ered a cafe\u0301.", "The hospital offered a café."),
        ("Rents rose[2][3], and fell.[citation needed] We left [4–6, 9].", "Rents rose, and fell. We left."),
        ("Mice died (Abel et al., 1999; Li and Roe 2001a, b).", "Mice died."),
        ("Abel et al. (1999) disagreed.", "Abel et al. disagreed."),
        ("Exports¹² fell,³ as did wages†. Tolls rose.14 Few paid.", "Exports fell, as did wages. Tolls rose. Few paid."),
        ("Tom &amp; Ann&#x27;s &amp;quot;plan&amp;quot;&nbsp;failed.", 'Tom & Ann\'s "plan" failed.'),
        ("Itâ€™s a naÃ¯ve â€œplanâ€\x9d.", "It’s a naïve “plan”."),
        ("She`ll say we don´t.", "She'll say we don't."),
        ("The\u200bcourt ad\u200bjourned\u2060 the\ufeff case.", "The court adjourned the case."),
        ("She _did_ read **the _whole_ book** and *wept*.", "She did read the whole book and wept."),
        ("We <b>sold</b> it.<br/>They left.", "We sold it. They left."),
        ("He paused,--then ran —or hid.", "He paused, -- then ran — or hid."),
        ("The owner -who was ill- sold up.", "The owner - who was ill - sold up."),
        ("We shut the door.they left,and Ann wept.Then it rained.", "We shut the door. they left, and Ann wept. Then it rained."),
        ("Duties:\n- led a team\n- wrote reports\n▪ Hired staff ▪ Ran audits", "Duties: | led a team | wrote reports | Hired staff | Ran audits"),
        ("1. Mix the flour\n2. add the eggs", "Mix the flour | 2. add the eggs"),
        ("\x1b[32m→ We won\x1b[0m :-) again.", "We won again."),
        ("We won👍🏽 the cup ❤️.", "We won the cup."),
        ("Zeta Inc &lt;ZT.N> and Orb (NYSE: ORB) bought <Kew Mills Ltd>.", "Zeta Inc and Orb bought Kew Mills Ltd."),
        ("cats eat fish\nthe tide lifts the boats\nwe sang", "cats eat fish | the tide lifts the boats | we sang"),
        ("cats eat fish .\nthe tide rose .", "cats eat fish . | the tide rose ."),
    ],
)  # fmt: skip
def test_damage_is_mended(saved, meant):
    assert clean(saved) == meant


@pytest.mark.parametrize(
    "text",
    [
        "p53 and Ca²⁺ bind 5′ ends in 3 m² of U.S. pre- and post-war, short- as well as long-term work.",
        "The S- now shows. See example.com, notes.txt, os.path and a@b.org, e.g. at 3.15 p.m. for $1,200.50.",
        "Take x[1], the range [0, 1], [3H]thymidine and the method described in [12].",
        "AT&T and R&D; 2 * 3 * 4 < 30 and snake_case_name > 1 at -5 or 10–20, with 10³ cells.",
        "He said—and I agree--that Zoë’s “CAFÉ” (London, England) was up- and down-regulated.",
    ],
)
def test_clean_text_is_left_alone(text):
    assert clean(text) == respelt(text).replace('"CAFÉ"', "“CAFÉ”").replace("'", "’") == text


def test_wrapped_text_without_stops_stays_one_paragraph():
    assert "|" not in clean(
        "so then we went down to the harbour and\nlooked at all the boats that had come in\nthat day"
    )


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("NATO SENDS TROOPS TO HONG KONG", "NATO sends troops to Hong Kong"),
        ("Judge Rejects Smith's Appeal in BBC Case. It was late.", "Judge rejects Smith's appeal in BBC case. It was late."),
        ("They met Mary Ann Baker in New York.", "They met Mary Ann Baker in New York."),
        ("We were singin' 'in the cabin'.", "We were singing 'in the cabin'."),
    ],
)  # fmt: skip
def test_the_parser_sees_usual_spelling(written, seen):
    assert respelt(written) == seen


def test_offsets_span_the_words_as_written():
    text = "\ufeff• The _com-\npany_[1] shut a caf&eacute; and a crÃ¨che."
    batch = read("text", text)
    written = {form: text[start:stop] for form, start, stop in batch.tokens.select("form", "offset", "stop").rows()}
    assert [written[form] for form in ("company", "café", "crèche")] == ["com-\npany", "caf&eacute;", "crÃ¨che"]
    assert batch.sentences["text"].to_list() == ["The company shut a café and a crèche."]


@pytest.mark.parametrize(
    ("text", "uses"),
    [
        ("The firm co-wrote the follow-up.", ["co-write NP obj=follow-up subj=firm"]),
        ("The mill is family-owned.", ["be ADJP-PRED-RS subj=mill"]),
        ("The birds were flinging the leaves.", ["fling NP obj=leaf subj=bird"]),
        ("We electroporated and transfected the cells.", ["electroporate NP obj=cell subj=we", "transfect NP obj=cell subj=we"]),
        ("The drug blocked RNA binding.", ["block NP obj=binding subj=drug"]),
        ("The kettle's boiling.", ["boil INTRANS subj=kettle"]),
        ("She was sellin' apples.", ["sell NP obj=apple subj=she"]),
        ("The clerk checked her id.", ["check NP obj=id subj=clerk"]),
        ("The actor wed a nurse.", ["wed NP obj=nurse subj=actor"]),
        ("Okafor et al. counted the seals.", ["count NP obj=seal subj=Okafor"]),
        ("THE UNION REJECTED THE OFFER.", ["reject NP obj=offer subj=union"]),
    ],
)  # fmt: skip
def test_words_of_raw_text(text, uses):
    assert analysed("text", text) == uses


JOINED = "SpaceAfter=No"


@pytest.mark.parametrize(
    ("words", "uses"),
    [
        (f"They/they/PRP/2/nsubj re/re/VBD/0/ROOT/{JOINED} -/-/VBD/2/dep/{JOINED} opened/open/VBD/2/dep the/the/DT/8/det drive/drive/NN/8/compound/{JOINED} -/-/HYPH/8/punct/{JOINED} in/in/NN/4/dobj", ["re-open NP obj=drive-in subj=they"]),
        ("Pax6/Pax0/NN/2/nsubj binds/bind/VBZ/0/ROOT promoters/<unknown>/NNS/2/dobj", ["bind NP obj=promoter subj=pax6"]),
        ("Orb/Orb/NNP/4/compound </</SYM/4/punct ORB.N/ORB.N/NNP/4/compound >/>/SYM/5/nsubj won/win/VBD/0/ROOT ★/★/NN/5/dobj", ["win INTRANS subj=Orb"]),
        ("It/it/PRP/2/nsubj lacks/lack/VBZ/0/ROOT uracil/uracil/VB/2/ccomp", ["lack NP obj=uracil subj=it"]),
        ("They/they/PRP/2/nsubj blick/blick/VBP/0/ROOT", ["blick INTRANS subj=they"]),
        ("It/it/PRP/3/nsubjpass was/be/VBD/3/auxpass unmerited/unmerit/VBN/0/ROOT", ["be ADJP-PRED-RS subj=it"]),
        ("Mr./Mr./NNP/5/nsubj and/and/CC/1/cc Mrs./Mrs./NNP/4/compound Orr/Orr/NNP/1/conj left/leave/VBD/0/ROOT", ["leave INTRANS subj=Mrs. Orr subj=Mrs. Orr"]),
        ("His/his/PRP$/2/nsubj leaving/leave/VBG/3/csubj hurt/hurt/VBD/0/ROOT", ["leave INTRANS subj=he", "hurt INTRANS"]),
        ("Orr/Orr/NNP/4/nsubj/NER=B-ORG &/&/CC/1/cc/NER=I-ORG Pym/Pym/NNP/1/conj/NER=I-ORG won/win/VBD/0/ROOT", ["win INTRANS subj=Orr & Pym"]),
        ("Banks/bank/NNS/2/nsubj forced/force/VBD/0/root firms/firm/NNS/2/iobj to/to/TO/5/mark merge/merge/VB/2/xcomp", ["force NP-TO-INF-OC clause=merge obj=firm subj=bank", "merge INTRANS subj=firm"]),
        ("Trouble/trouble/NN/6/nsubj:outer is/be/VBZ/6/cop that/that/IN/6/mark rents/rent/NNS/6/nsubj are/be/VBP/6/cop high/high/JJ/0/root", ["be THAT-S clause=be subj=trouble", "be ADJP-PRED-RS subj=rent"]),
    ],
)  # fmt: skip
def test_words_of_parser_output(words, uses):
    assert analysed("conll", conllu(words)) == uses


def test_a_preposition_in_the_first_slot_of_an_iobj():
    relations = "(ncsubj depend_1 We_0 _)\n(iobj on_2 depend_1 rain_3)\n<c> We|PRP|NP depend|VBP|X on|IN|X rain|NN|N\n"
    assert analysed("candc", relations) == ["depend PP pp:on=rain subj=we"]
