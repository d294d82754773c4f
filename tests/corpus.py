"""Parses spelt out for tests, and a corpus with planted classes and types."""

import random

from lexdb import grammar, readers
from lexdb.grammar.inventory import frames
from lexdb.readers.batch import Piece


def conllu(*sentences):
    """Each word is written form/lemma/TAG/head/label, with /MISC if it has any."""
    blocks = []
    for sentence in sentences:
        lines = []
        for number, word in enumerate(sentence.split(), 1):
            form, lemma, tag, head, label, *misc = word.split("/")
            lines.append("\t".join([str(number), form, lemma, "_", tag, "_", head, label, "_", *(misc or "_")]))
        blocks.append("\n".join(lines) + "\n\n")
    return "".join(blocks)


def clause(subject, verb, noun=None):
    """ "The banks raised the rates", with made-up inflections."""
    words = f"The/the/DT/2/det {subject}s/{subject}/NNS/3/nsubj {verb}ed/{verb}/VBD/0/ROOT"
    return words + (f" the/the/DT/5/det {noun}s/{noun}/NNS/3/dobj" if noun else "")


def read(format_name, text):
    return readers.read(format_name, [Piece(text.encode())])


def analysed(format_name, text):
    """Each verb use as "verb FRAME slot=head ...", with * for a passive and ~ for an adjunct."""
    batch = read(format_name, text)
    assert batch.faults.rows() == []
    analysis = grammar.analyse(batch)
    arguments = analysis.arguments.select("word", "slot", "adjunct", "head").rows_by_key("word")
    return [
        " ".join(
            [
                verb + "*" * passive,
                frames()[scf].name,
                *sorted(f"{slot}{'~' * adjunct}={head}" for slot, adjunct, head in arguments.get(word, [])),
            ]
        )
        for word, verb, passive, scf in analysis.uses.select("word", "verb", "passive", "scf").rows()
    ]


NOUNS = {
    "firm": ["company", "bank", "firm", "lender", "retailer", "insurer"],
    "people": ["worker", "teacher", "farmer", "nurse", "driver", "clerk"],
    "food": ["apple", "bread", "soup", "rice", "cake", "pie"],
    "price": ["rate", "price", "fee", "fare", "tariff", "rent"],
    "worry": ["concern", "doubt", "fear", "question", "worry", "suspicion"],
    "news": ["report", "story", "rumour", "statement", "survey", "letter"],
}
# Each class of verbs, with the nouns of its subject, its object and its phrase.
CLASSES = [
    (["raise", "cut", "lower", "lift", "trim", "double"], "firm", "price", None),
    (["eat", "cook", "taste", "bake", "chew", "swallow"], "people", "food", None),
    (["rise", "fall", "climb", "drop", "soar", "slump"], "price", None, None),
    (["fuel", "stoke", "spark", "allay", "ease", "calm"], "news", "worry", None),
    (["talk", "complain", "write", "appeal", "listen", "speak"], "people", None, "firm"),
    (["publish", "issue", "release", "print", "draft", "file"], "firm", "news", None),
]


def planted(size, seed=0):
    """ "Raise" has a second sense, as in "the report raised doubts". Nobody ever eats a pie."""
    chance, sentences = random.Random(seed), []
    while len(sentences) < size:
        verbs, subjects, objects, phrases = chance.choice(CLASSES)
        verb = chance.choice(verbs)
        if verb == "raise" and chance.random() < 0.3:
            subjects, objects = "news", "worry"
        noun = objects and chance.choice(NOUNS[objects])
        words = clause(chance.choice(NOUNS[subjects]), verb, noun)
        if phrases:
            other = chance.choice(NOUNS[phrases])
            words += f" to/to/IN/3/prep {other}s/{other}/NNS/4/pobj"
        if (verb, noun) != ("eat", "pie"):
            sentences.append(words + " ./././3/punct")
    return conllu(*sentences)
