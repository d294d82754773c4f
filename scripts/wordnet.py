"""WordNet 3.0, read by NLTK from the wordnet.zip that NLTK distributes."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import nltk

_FOLDER = tempfile.TemporaryDirectory()


def opened(archive: Path) -> Any:
    shutil.unpack_archive(archive, Path(_FOLDER.name, "corpora"))
    nltk.data.path.insert(0, _FOLDER.name)
    return nltk.corpus.reader.WordNetCorpusReader(nltk.data.find("corpora/wordnet"), None)
