"""Ingest, beside `conllu` and STARK."""

import shutil
import sys
from collections.abc import Sequence
from statistics import mean

from bench.harness import Bench, Cost, Database, cost, python, say, text_of

CONLLU = """
import sys, conllu, xopen
for path in sys.argv[1:]:
    for sentence in conllu.parse_incr(xopen.xopen(path, encoding="utf-8")):
        pass
"""
# STARK counts every head and dependent by lemma: the nearest that it comes to lexdb's counts.
STARK = """[settings]
input = {input}
output = {output}
node_type = lemma
size = 2
processing_size = 2
cpu_cores = 2
labeled = yes
label_subtypes = yes
fixed = no
complete = no
greedy_counter = yes
association_measures = no
node_info = no
head_info = no
example = no
depsearch = no
grew_match = no
"""
SMALL_FILES = 5000


def _mean_of(runs: Sequence[Cost]) -> Cost:
    return Cost(mean(spent.seconds for spent in runs), max(spent.megabytes for spent in runs))


def formats(bench: Bench) -> None:
    """One part of the general corpus as one file and as many, and as many tokens of RASP and C&C output."""
    database, sentences = bench.database("formats"), text_of(bench.parts[1]).split("\n\n")[:-1]
    (whole := bench.scratch / "one.conllu").write_text("\n\n".join(sentences) + "\n\n")
    (folder := bench.scratch / "many").mkdir()
    for n in range(SMALL_FILES):
        (folder / f"{n}.conllu").write_text("\n\n".join(sentences[n::SMALL_FILES]) + "\n\n")
    inputs = {"one file": whole, f"{SMALL_FILES} files": folder}
    for name, path in (("RASP", "rasp/pnp_1000.rasp.gz"), ("C&C", "candc/pnp_1000_tok.cnc.gz")):
        inputs[name] = bench.scratch / name
        inputs[name].write_text((text_of(bench.data / "parsers" / path).rstrip() + "\n\n") * 260)
    # A machine's speed drifts, so the inputs take turns.
    rounds = [
        [database.run("ingest", given, "--corpus", f"{name} {n}") for name, given in inputs.items()] for n in range(3)
    ]
    rates = []
    for name, spent in zip(inputs, map(_mean_of, zip(*rounds, strict=True)), strict=True):
        rates.append(database.tokens(f"{name} 0") / spent.seconds)
        say(
            f"ingest, {name}",
            f"{rates[-1]:,.0f} tokens/s",
            spent,
            f"{rates[-1] / rates[0]:.2f} of one CoNLL-U file's rate",
        )


def stark(bench: Bench) -> None:
    """On 40,000 sentences: STARK needs 11 GB for a whole part."""
    path, settings = bench.scratch / "stark.conllu", bench.scratch / "stark.ini"
    path.write_text("\n\n".join(text_of(bench.parts[2]).split("\n\n")[:40_000]) + "\n\n")
    settings.write_text(STARK.format(input=path, output=bench.scratch / "stark.tsv"))
    ours, peer = (
        bench.database("stark").run("ingest", path),
        cost([sys.executable, "-m", "stark", "--config_file", settings]),
    )
    say("ingest beside STARK", ours, f"STARK {peer}", f"{peer.seconds / ours.seconds:.1f} times as fast")


def general(bench: Bench) -> None:
    """A machine's speed drifts, so a whole ingest into a new database precedes each quarter of `conllu`'s reading."""
    bench.settle()
    ingests, quarters = [], []
    for n in range(4):
        database = Database(home := bench.scratch / "anew")
        try:
            ingests.append(database.run("ingest", *bench.parts))
        finally:
            database.run("db", "stop")
        shutil.rmtree(home)
        quarters.append(python(CONLLU, *bench.parts[n::4]))
    peer = Cost(sum(spent.seconds for spent in quarters), max(spent.megabytes for spent in quarters))
    ours = _mean_of(ingests)
    tokens = sum(line[:1].isdigit() for part in bench.parts for line in text_of(part).splitlines())
    say("conllu reads the general corpus", f"{tokens / peer.seconds:,.0f} tokens/s", peer)
    say(
        "lexdb ingests it",
        f"{tokens / ours.seconds:,.0f} tokens/s",
        ours,
        f"{peer.seconds / ours.seconds:.1f} times as fast",
        "singly " + ", ".join(f"{peer.seconds / spent.seconds:.1f}" for spent in ingests),
    )
