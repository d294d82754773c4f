"""The nouns that the classifier learns from: SemCor's, and those of WordNet's own examples and entries."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from nltk.corpus.reader.wordnet import WordNetError

from lexdb.base.morphology import lemmatise

_TOKEN = re.compile(r"<(wf|punc)([^>]*)>([^<]*)<")
_PRINTED = {"``": '"', "''": '"', "&amp;": "&"}


class Noun(NamedTuple):
    document: str
    text: str
    start: int
    end: int
    lemma: str
    named: bool
    entry: str  # as WordNet has it: a compound, whole
    offset: int  # of its synset; for a name that WordNet lacks, that of person, group or location


def semcor(archive: Path, wordnet: Any) -> Iterator[Noun]:
    """A compound is given by its last word, as a parser would give it."""
    with zipfile.ZipFile(archive) as files:
        for name in (name for name in sorted(files.namelist()) if name.endswith(".xml")):
            for sentence in files.read(name).decode().split("<s ")[1:]:
                text, found = "", []
                for tag, attributes, word in _TOKEN.findall(sentence):
                    glued = (
                        not text
                        or text[-1] in "($"
                        or re.match(r"[.,;:!?)%]|'\w|n't", word)
                        or (tag, word) == ("punc", "''")
                    )
                    text += " " * (not glued)
                    start, text = len(text), text + _PRINTED.get(word, word).replace("_", " ")
                    found.append((dict(re.findall(r'(\w+)="([^"]*)"', attributes)), start, len(text)))
                for tags, start, end in found:
                    if tags.get("lexsn", "").startswith("1:") and (sense := _sense(wordnet, tags)):
                        named = "pn" in tags or (
                            sense.name()[0].isupper() and bool(sense.synset().instance_hypernyms())
                        )
                        start = start if named else max(start, text.rfind(" ", start, end) + 1)
                        form = text[start:end].lower()
                        lemma = form if named else tags["lemma"].rpartition("_")[2]
                        lemma = lemma if lemma[:2] == form[:2] else lemmatise(form, "NOUN")
                        entry = "" if "pn" in tags else tags["lemma"]
                        yield Noun(Path(name).stem, text, start, end, lemma, named, entry, sense.synset().offset())


def _sense(wordnet: Any, tags: dict[str, str]) -> Any:
    try:
        return wordnet.lemma_from_key(f"{tags['lemma']}%{tags['lexsn'].partition(';')[0]}")
    except (WordNetError, ValueError, KeyError):
        return None


def from_wordnet(synsets: list[Any]) -> Iterator[Noun]:
    """Each example with its noun, and for the sake of words that WordNet lacks, each synset's first word alone."""
    for synset in synsets:
        words, named = [name.replace("_", " ") for name in synset.lemma_names()], bool(synset.instance_hypernyms())
        for text in synset.examples():
            if found := re.search(rf"\b({'|'.join(map(re.escape, words))})(?:e?s)?\b", text, re.IGNORECASE):
                start = found.start() + (0 if named else found[0].rfind(" ") + 1)
                entry = found[1].lower().replace(" ", "_")
                yield Noun(
                    "examples", text, start, found.end(), entry.rpartition("_")[2], named, entry, synset.offset()
                )
        start = 0 if named else words[0].rfind(" ") + 1
        yield Noun("entries", words[0], start, len(words[0]), words[0][start:].lower(), named, "", synset.offset())
