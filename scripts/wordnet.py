"""WordNet 3.0, read by NLTK from the wordnet.zip that NLTK distributes."""

import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import nltk

from lexdb.model.ontology import ONTOLOGY

_FOLDER = tempfile.TemporaryDirectory()


def opened(archive: Path) -> Any:
    shutil.unpack_archive(archive, Path(_FOLDER.name, "corpora"))
    nltk.data.path.insert(0, _FOLDER.name)
    return nltk.corpus.reader.WordNetCorpusReader(nltk.data.find("corpora/wordnet"), None)


def homes(synsets: list[Any]) -> list[int]:
    """Each synset's node of the ontology: that of an anchor above it with no other anchor in between."""
    anchored = {int(offset): node for node, own in enumerate(ONTOLOGY.table["wordnet"]) for offset in own}

    people = ONTOLOGY.below("Person")

    @cache
    def home(synset: Any) -> int:
        if synset.offset() in anchored:
            return anchored[synset.offset()]
        found = [home(above) for above in synset.hypernyms() + synset.instance_hypernyms()]
        # A person is an organism too, but is not what "Organism" brings to mind.
        return max(found, key=lambda node: (people[node], ONTOLOGY.depths[node], -node))

    return [home(synset) for synset in synsets]
