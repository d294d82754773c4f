"""Train the bundled classifier of nouns on WordNet 3.0 and SemCor's noun tags. Needs PyTorch.

    python -m scripts.train_classifier TRAINING_FOLDER SCRATCH_FOLDER lexdb/model/data

It trains twice. The first time some genres are held out, to set the temperatures; that classifier, and the held-out
nouns as gold data for `lexdb evaluate types`, are left in the scratch folder.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
from torch import nn
from torch.nn.functional import dropout, embedding_bag

from lexdb.model import encoder
from lexdb.model.classifier import inputs
from lexdb.model.ontology import ONTOLOGY
from lexdb.model.senses import candidates
from scripts import tagged_nouns
from scripts.wordnet import homes, opened

HELD_OUT = "^br-[abh]|^br-j[0-9]0"  # press, government, and every tenth learned text
HIDDEN, MEANING, EPOCHS, BATCH, MOST_SENSES = 512, 64, 6, 256, 40
LEAST_BELOW = 15  # tagged nouns under a synset, for it to have a vector of its own


class Data:
    def __init__(self, folder: Path, scratch: Path) -> None:
        wordnet = opened(folder / "wordnet.zip")
        self.synsets = synsets = list(wordnet.all_synsets("n"))
        number = {synset.offset(): n for n, synset in enumerate(synsets)}
        nouns = [*tagged_nouns.semcor(folder / "semcor.zip", wordnet), *tagged_nouns.from_wordnet(synsets)]
        self.nouns = pl.DataFrame(nouns, orient="row").with_columns(gold=pl.col("offset").replace_strict(number))
        self.inputs = inputs(
            _encoded([noun[1:4] for noun in nouns], scratch / "nouns.npy"), self.nouns["named"].to_numpy()
        )
        glosses = [
            f"{', '.join(synset.lemma_names()[:3])}: {synset.definition()}".replace("_", " ") for synset in synsets
        ]
        self.glosses = _encoded([(gloss, 0, 1) for gloss in glosses], scratch / "glosses.npy")[:, 1]
        self.supersenses, supersense = np.unique(
            [s.lexname().removeprefix("noun.") for s in synsets], return_inverse=True
        )
        self.kinds, self.kind_of = np.unique(np.column_stack([homes(synsets), supersense]), axis=0, return_inverse=True)
        above = [
            [number[a.offset()] for a in {a for path in synset.hypernym_paths() for a in path}] for synset in synsets
        ]
        tagged = self.nouns.filter(pl.col("entry") != "")["gold"]
        kept = np.bincount([a for gold in tagged for a in above[gold]], minlength=len(synsets)) >= LEAST_BELOW
        self.above, numbers = np.zeros((len(synsets), 16), np.int64), kept.cumsum()
        for row, own in zip(self.above, above, strict=True):
            places = sorted(numbers[a] for a in own if kept[a])[:16]
            row[: len(places)] = places
        senses = [
            (entry, number[synset.offset()], rank, entry not in synset.lemma_names())
            for entry in wordnet.all_lemma_names("n")
            for rank, synset in enumerate(dict.fromkeys(lemma.synset() for lemma in wordnet.lemmas(entry, "n")))
        ]
        self.senses = pl.DataFrame(senses, ["entry", "synset", "rank", "proper"], orient="row")
        self.candidates = candidates(self.nouns.drop("entry"), self.senses)


def _encoded(spans: list[Any], kept: Path) -> np.ndarray:
    if not kept.exists():
        with ThreadPoolExecutor(2) as threads:
            parts = threads.map(encoder.encode, (spans[n : n + 2000] for n in range(0, len(spans), 2000)))
            np.save(kept, np.concatenate(list(parts)).astype(np.float16))
    return np.load(kept).astype(np.float32)


def sense_facts(senses: pl.DataFrame, word: list[str]) -> np.ndarray:
    """What is known of each sense before its sentence is read. `senses` has `count`, and `rank` to break ties."""
    count = pl.col("count")
    place = pl.struct(-count, "rank").rank("ordinal").over(word)
    facts = count.log1p(), count.sum().over(word).log1p(), pl.len().over(word).log(), place.log(), pl.col("proper")
    return senses.select(fact.cast(pl.Float32).alias(str(n)) for n, fact in enumerate(facts)).to_numpy()


class Examples:
    """Each noun's senses, padded. Their counts leave out its own genre, as they will leave out any new text."""

    def __init__(self, data: Data, learned: np.ndarray) -> None:
        nouns = data.nouns.with_row_index("row").with_columns(genre=pl.col("document").str.head(4))
        tagged = nouns.filter(pl.col("document").str.starts_with("br-")).with_columns(
            learned=learned[: nouns["document"].str.starts_with("br-").sum()]
        )
        key = ["entry", "synset"]
        tagged = tagged.rename({"gold": "synset"})
        self.counts = tagged.group_by(key).agg(count=pl.col("learned").sum().cast(pl.Int64))
        rows = data.candidates.join(nouns.select("row", "gold", "genre"), "row", maintain_order="left")
        for counts, on in (
            (self.counts, key),
            (tagged.filter("learned").group_by(*key, "genre").len("own"), [*key, "genre"]),
        ):
            rows = rows.join(counts, on, "left", maintain_order="left")
        # WordNet orders the senses that SemCor has by their counts, which would give the answer away.
        chance = pl.Series(np.random.default_rng(0).random(rows.height)) * pl.len().over("row", "entry")
        rank = pl.when(pl.col("count").is_not_null()).then(chance).otherwise("rank")
        rows = rows.with_columns(rank=rank, count=pl.col("count").fill_null(0) - pl.col("own").fill_null(0))
        facts, place = sense_facts(rows, ["row", "entry"]), rows.select(pl.int_range(pl.len()).over("row")).to_series()
        kept = (place < MOST_SENSES).to_numpy()
        at, shape = (rows["row"].to_numpy()[kept], place.to_numpy()[kept]), (nouns.height, MOST_SENSES)
        synsets, found, padded = (
            np.full(shape, -1),
            np.zeros(shape, np.int64),
            np.zeros((*shape, facts.shape[1]), np.float32),
        )
        synsets[at], found[at], padded[at] = (
            rows["synset"].to_numpy()[kept],
            rows["found"].to_numpy()[kept],
            facts[kept],
        )
        gold = nouns["gold"].to_numpy()
        # A name tagged only as a group or a location may be any kind of one.
        vague = np.zeros((nouns.height, len(data.kinds)), bool)
        for word, names in (("group", ["Organisation"]), ("location", ["Place", "Building", "Route"])):
            offset = next(synset.offset() for synset in data.synsets if synset.name() == f"{word}.n.01")
            vague[(nouns["named"] & (nouns["offset"] == offset)).to_numpy()] = ONTOLOGY.below(*names)[data.kinds[:, 0]]
        vague[np.arange(nouns.height), data.kind_of[gold]] = ~vague.any(axis=1)
        right = (synsets == gold[:, None]) & (nouns["entry"] != "").to_numpy()[:, None]
        self.tensors = [torch.tensor(part) for part in (data.inputs, synsets, found, padded, right, vague)]


class Network(nn.Module):
    def __init__(self, data: Data) -> None:
        super().__init__()
        width = data.inputs.shape[1]
        self.hidden, self.meanings = nn.Linear(width, HIDDEN), nn.Linear(width + HIDDEN, MEANING, bias=False)
        # A kind's score is the sum of those of the nodes above it, of its supersense, and its own.
        parts = (
            ONTOLOGY.under[data.kinds[:, 0]],
            np.eye(len(data.supersenses))[data.kinds[:, 1]],
            np.eye(len(data.kinds)) / 2,
        )
        self.parts = torch.tensor(np.hstack(parts), dtype=torch.float32).T.to_sparse()
        self.scores = nn.Linear(HIDDEN, self.parts.shape[0])
        self.gloss = nn.Linear(encoder.WIDTH, MEANING, bias=False)
        self.hypernyms = nn.Parameter(torch.zeros(int(data.above.max()) + 1, MEANING))
        self.prior = nn.Sequential(nn.Linear(5, 32), nn.Tanh(), nn.Linear(32, 1))
        self.found_bias, self.kind_weight = nn.Parameter(torch.tensor([2.0, 0, 0])), nn.Parameter(torch.tensor(0.3))
        self.glosses = torch.tensor(data.glosses - data.glosses.mean(axis=0))
        self.above, self.kind_of = torch.tensor(data.above), torch.tensor(data.kind_of)

    def senses(self, synsets: torch.Tensor) -> torch.Tensor:
        gloss = self.gloss(dropout(self.glosses[synsets], 0.2, self.training))
        return gloss + embedding_bag(self.above[synsets], self.hypernyms, mode="sum", padding_idx=0)

    def kinds(self, scores: torch.Tensor) -> torch.Tensor:
        return torch.sparse.mm(self.parts.T, scores.T).T

    def alike(self, synsets: torch.Tensor, right: torch.Tensor, kind: torch.Tensor) -> torch.Tensor:
        """Which senses are of the right one's kind."""
        return kind.gather(1, self.kind_of[synsets]) & (synsets >= 0) & right.any(dim=1, keepdim=True)

    def forward(self, given: torch.Tensor, synsets: torch.Tensor, found: torch.Tensor, facts: torch.Tensor) -> Any:
        given = dropout(given, 0.2, self.training)
        hidden = dropout(self.hidden(given).relu(), 0.3, self.training)
        kinds, meanings = self.kinds(self.scores(hidden)), self.meanings(torch.hstack([given, hidden]))
        row, place = torch.nonzero(synsets >= 0, as_tuple=True)
        synset = synsets[row, place]
        scores = (meanings[row] * self.senses(synset)).sum(dim=1) + self.prior(facts[row, place])[:, 0] * 3
        scores = (
            scores + self.found_bias[found[row, place]] + self.kind_weight * kinds[row, self.kind_of[synset]].detach()
        )
        return kinds, torch.full(synsets.shape, -1e4).index_put((row, place), scores)


def surprise(scores: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """For each row, -log of the probability of its right answers together; 0 if it has none."""
    return (scores.logsumexp(1) - scores.masked_fill(~right, -1e5).logsumexp(1)) * right.any(dim=1)


def trained(data: Data, examples: Examples, learned: np.ndarray) -> Network:
    torch.manual_seed(0)
    network, rows = Network(data), torch.tensor(np.flatnonzero(learned))
    optimiser = torch.optim.AdamW(network.parameters(), 2e-3, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 2e-3, total_steps=EPOCHS * (len(rows) // BATCH + 1), pct_start=0.1
    )
    for _ in range(EPOCHS):
        for batch in rows[torch.randperm(len(rows))].split(BATCH):
            *given, right, kind = (tensor[batch] for tensor in examples.tensors)
            kinds, senses = network(*given)
            loss = (
                surprise(kinds, kind) + surprise(senses, right) + surprise(senses, network.alike(given[1], right, kind))
            )
            optimiser.zero_grad()
            loss.mean().backward()
            optimiser.step()
            schedule.step()
    return network.eval()


@torch.no_grad()
def temperatures(data: Data, network: Network, examples: Examples, held: np.ndarray) -> dict[str, float]:
    """Those under which the held-out kinds are likeliest; for the open score, those of words new to SemCor."""
    *given, right, kind = (tensor[held] for tensor in examples.tensors)
    (kinds, senses), listed = network(*given), right.any(dim=1)
    same = network.alike(given[1], right, kind)
    rare = listed & (given[3][:, 0, 1] == 0)
    chosen = network.kind_of[given[1].gather(1, senses.argmax(dim=1, keepdim=True))]
    print(f"held out: {listed.sum()} nouns, {kind.gather(1, chosen)[listed].float().mean():.1%} of the right kind")
    tried = np.arange(0.7, 2.5, 0.05).tolist()
    return {
        "temperature": min(tried, key=lambda heat: float(surprise(senses / heat, same).mean())),
        "open_temperature": min(tried, key=lambda heat: float(surprise(kinds[rare] / heat, kind[rare]).mean())),
    }


@torch.no_grad()
def save(data: Data, network: Network, examples: Examples, heat: dict[str, float], folder: Path) -> None:
    senses = data.senses.join(examples.counts, ["entry", "synset"], "left", maintain_order="left").fill_null(0)
    prior = network.prior(torch.tensor(sense_facts(senses, ["entry"])))[:, 0].numpy() * 3
    senses.select("entry", pl.col("synset").cast(pl.Int32), "proper", prior=pl.Series(prior.round(1))).write_parquet(
        folder / "senses.parquet", compression_level=19, statistics=False
    )
    vectors = network.senses(torch.arange(len(data.synsets))).numpy()
    step = np.abs(vectors).max(axis=0) / 31
    tagged = data.nouns.filter(pl.col("document").str.starts_with("br-"), ~pl.col("named"))["gold"].to_numpy()
    rates = np.bincount(data.kind_of[tagged], minlength=len(data.kinds)) + 0.5
    weights = {
        "hidden": network.hidden.weight.T.numpy(),
        "hidden_bias": network.hidden.bias.numpy(),
        "kinds": network.kinds(network.scores.weight.T).numpy(),
        "kinds_bias": network.kinds(network.scores.bias[None]).numpy()[0],
        "meanings": network.meanings.weight.T.numpy() * step,
        "found_bias": network.found_bias.numpy(),
        "kind_weight": network.kind_weight.numpy(),
        "base_rates": rates / rates.sum(),
        **heat,
    }
    stored: dict[str, Any] = {name: np.asarray(value, np.float32) for name, value in weights.items()}
    stored |= {"senses": (vectors / step).round().astype(np.int8), "kind_of": data.kind_of.astype(np.int16)}
    stored |= {"kind_types": ONTOLOGY.ids[data.kinds[:, 0]], "kind_supersenses": data.kinds[:, 1]}
    np.savez(folder / "classifier.npz", supersenses=data.supersenses, **stored)


def save_gold(data: Data, held: np.ndarray, folder: Path) -> None:
    (folder / "held-out").mkdir(exist_ok=True)
    rows = ["source\tstart\tend\tlemma\tsupersense\tancestors\n"]
    for (document,), nouns in data.nouns.filter(held, pl.col("entry") != "").group_by("document", maintain_order=True):
        whole = "\n\n".join(nouns["text"].unique(maintain_order=True))
        (folder / "held-out" / f"{document}.txt").write_text(whole)
        for text, start, end, entry, gold in nouns.select("text", "start", "end", "entry", "gold").rows():
            synset, at = data.synsets[gold], whole.index(text)
            above = " ".join({f"{a.offset():08}" for path in synset.hypernym_paths() for a in path})
            rows.append(f"{document}.txt\t{at + start}\t{at + end}\t{entry}\t{synset.lexname()[5:]}\t{above}\n")
    (folder / "held-out.tsv").write_text("".join(rows))


def main(folder: Path, scratch: Path, target: Path) -> None:
    data = Data(folder, scratch)
    held, heat = data.nouns["document"].str.contains(HELD_OUT).to_numpy(), dict[str, float]()
    save_gold(data, held, scratch)
    for learned, place in ((~held, scratch), (np.ones_like(held), target)):
        examples = Examples(data, learned)
        network = trained(data, examples, learned)
        heat = heat or temperatures(data, network, examples, held)
        save(data, network, examples, heat, place)
        print(place, heat, flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
