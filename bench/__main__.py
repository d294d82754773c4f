"""Times lexdb beside its peers, on the corpora under LEXDB_DATA.

    python -m bench [SECTION...]

Sections run in the order below, and each prepares what it needs. Everything is stored in scratch
databases, which are removed at the end.
"""

import os
import sys
import tempfile
from pathlib import Path

from bench import builds, documents, features, ingest, methods, pipelines, stability, teaching, text
from bench.harness import Bench

SECTIONS = {
    "spectral": methods.spectral,
    "autoclass": methods.mixture,
    "formats": ingest.formats,
    "stark": ingest.stark,
    "parse": text.parsing,
    "type-text": text.typing,
    "jats": documents.agreement,
    "extraction": documents.overhead,
    "strings": pipelines.strings,
    "folder": pipelines.folder,
    "stability": stability.stability,
    "teaching": teaching.teaching,
    "general": ingest.general,
    "features": features.features,
    "whole": builds.whole,
    "scaling": builds.scaling,
    "huge": builds.huge,
}


def main(wanted: list[str]) -> None:
    if "LEXDB_DATA" not in os.environ or set(wanted) - set(SECTIONS):
        sys.exit(f"Set LEXDB_DATA to the data folder, and choose from the sections: {', '.join(SECTIONS)}")
    with tempfile.TemporaryDirectory(prefix="lexdb-bench-") as scratch:
        bench = Bench(Path(os.environ["LEXDB_DATA"]), Path(scratch))
        try:
            for name, section in SECTIONS.items():
                if name in wanted or not wanted:
                    print(f"\n== {name}", flush=True)
                    section(bench)
        finally:
            bench.settle()


if __name__ == "__main__":
    main(sys.argv[1:])
