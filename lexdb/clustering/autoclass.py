"""A Bayesian mixture of independent log-normals that chooses its number of classes.

It follows AutoClass (Cheeseman & Stutz 1996). Each try starts from some number of classes and runs
EM, dropping classes that lose their members. Tries are compared by approximate marginal likelihood,
under priors that are flat in a mean and in the logarithm of a deviation, within the data's range.
Counts are mostly zeros and whole rows repeat, so the work is done once for each distinct row and
only on its non-zero cells, which take few different values.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import gammaln

ERROR = 0.3  # the least deviation of log(count + 1): a count is not known more exactly than this
_FIRST_TRIES = (2, 3, 5, 7, 10, 15, 25)
_LEAST_WEIGHT = 2.1
_MOST_CYCLES = 200


@dataclass(frozen=True)
class Mixture:
    score: float  # approximate log marginal likelihood
    members: np.ndarray  # items × classes: the probability of each class
    weight: np.ndarray  # classes: their expected sizes
    strength: np.ndarray  # classes: the mean log probability of their members, less the best class's
    influence: np.ndarray  # classes × attributes: divergence from the attribute's overall distribution

    @property
    def cross_entropy(self) -> np.ndarray:
        return self.influence.sum(axis=1)


class _Data:
    def __init__(self, counts: np.ndarray) -> None:
        distinct, self.rows, repeats = np.unique(counts, axis=0, return_inverse=True, return_counts=True)
        self.logs = np.log1p(distinct.astype(float))
        self.repeats = repeats.astype(float)
        self.cells = sparse.csr_array(self.logs)
        # A value is an attribute with a count, paired in a complex number. Rows have values, which have two powers.
        values, which = np.unique(self.cells.indices + 1j * self.cells.data, return_inverse=True)
        self.values = sparse.csr_array((np.ones(which.size), which, self.cells.indptr), (len(distinct), values.size))
        logs = sparse.csr_array(
            (values.imag, values.real.astype(int), np.arange(values.size + 1)), (values.size, distinct.shape[1])
        )
        self.powers = sparse.hstack([logs, logs.power(2)], format="csr")
        self.weighted = sparse.csr_array(self.values.T * self.repeats)
        self.range = np.maximum(np.ptp(self.logs, axis=0), 2 * np.e * ERROR)

    def estimate(self, members: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each class's weight, and its means and variances (classes × attributes)."""
        weight = self.repeats @ members
        mean, square = np.hsplit((self.powers.T @ (self.weighted @ members)).T / weight[:, None], 2)
        return weight, mean, np.maximum((square - mean**2) * (weight / (weight + 1))[:, None], ERROR**2)

    def log_densities(self, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
        """Rows × classes, laid out by class: NumPy is slow along many short rows."""
        constant = (mean**2 / variance + np.log(2 * np.pi * variance)).sum(axis=1)
        densities = np.asfortranarray(self.values @ (self.powers @ np.hstack([mean / variance, -0.5 / variance]).T))
        densities -= constant / 2
        return densities

    def cycle(self, members: np.ndarray) -> tuple[np.ndarray, float]:
        """One step of EM: the new memberships, and the score of the model that gave them."""
        weights = self.repeats @ members
        weight, mean, variance = self.estimate(members[:, weights >= min(_LEAST_WEIGHT, weights.max())])
        share = (weight + 1 / weight.size) / (weight.sum() + 1)
        joint = self.log_densities(mean, variance)
        joint += np.log(share)
        joint -= (best := joint.max(axis=1, keepdims=True))
        np.exp(np.maximum(joint, -60, out=joint), out=joint)
        joint /= (total := joint.sum(axis=1, keepdims=True))
        return joint, float(self.repeats @ (best + np.log(total))[:, 0]) - self._occam(weight, variance)

    def _occam(self, weight: np.ndarray, variance: np.ndarray) -> float:
        """The log of the prior's volume over the posterior's: what the parameters cost."""
        size, classes = weight[:, None], weight.size
        means = np.log(self.range / np.sqrt(2 * np.pi * variance / size))
        deviations = np.log(np.log(self.range / 2 / ERROR) / np.sqrt(np.pi / size))
        shares = (classes - 1) / 2 * np.log(weight.sum()) - gammaln(classes + 1)
        return float(means.clip(0).sum() + deviations.clip(0).sum() + shares)

    def start(self, classes: int, random: np.random.Generator) -> np.ndarray:
        """Memberships around rows drawn far apart, as k-means++ draws them."""
        lengths = (self.logs**2).sum(axis=1)
        chances, distances = self.repeats, []
        for _ in range(min(classes, lengths.size)):
            row = random.choice(lengths.size, p=chances / chances.sum())
            distances.append((lengths - 2 * (self.cells @ self.logs[row]) + lengths[row]).clip(1e-9))
            chances = self.repeats * np.sqrt(np.min(distances, axis=0))
        return np.eye(len(distances))[np.argmin(distances, axis=0)]

    def converge(self, members: np.ndarray) -> tuple[np.ndarray, float]:
        score = -np.inf
        for _ in range(_MOST_CYCLES):
            previous, (members, score) = score, self.cycle(members)
            if abs(score - previous) < 1e-5 * abs(score):
                break
        return members, score

    def described(self, members: np.ndarray, score: float) -> Mixture:
        members = members[:, np.argsort(-(self.repeats @ members), kind="stable")]
        weight, mean, variance = self.estimate(members)
        _, overall_mean, overall_variance = self.estimate(np.ones((len(members), 1)))
        ratio = variance / overall_variance
        influence = (ratio - np.log(ratio) - 1 + (mean - overall_mean) ** 2 / overall_variance) / 2
        strength = self.repeats @ (members * self.log_densities(mean, variance)) / weight
        return Mixture(score, members[self.rows], weight, strength - strength.max(), influence)


def autoclass(counts: np.ndarray, seed: int, tries: int = 50, classes: int | None = None) -> Mixture:
    """The best mixture for `counts` (items × attributes). `classes` fixes the number that each try starts with."""
    data, random = _Data(counts), np.random.default_rng(seed)
    found: list[tuple[float, int]] = []
    best = (np.empty(0), -np.inf)
    for attempt in range(tries):
        if attempt < len(_FIRST_TRIES):
            wanted = _FIRST_TRIES[attempt]
        else:  # draw from a log-normal fitted to the best tries so far
            logs = np.log([size for _, size in sorted(found, reverse=True)[:3]])
            wanted = max(1, round(np.exp(random.normal(logs.mean(), logs.std() + 0.2))))
        members, score = data.converge(data.start(classes or wanted, random))
        found.append((score, members.shape[1]))
        if score > best[1]:
            best = members, score
    return data.described(*best)


def score_of(counts: np.ndarray, labels: np.ndarray) -> float:
    """The approximate log marginal likelihood of the mixture that a partition gives."""
    data = _Data(counts)
    members = np.zeros((data.repeats.size, labels.max() + 1))
    np.add.at(members, (data.rows, labels), 1)
    return data.cycle(members / data.repeats[:, None])[1]
