"""Each method against a slow, obvious version or planted clusters."""

from itertools import product

import numpy as np
import pytest
from scipy import sparse
from scipy.special import rel_entr
from sklearn.metrics import adjusted_rand_score

from lexdb.clustering.autoclass import autoclass, score_of
from lexdb.clustering.divergence import SKEW, skew_kernel
from lexdb.clustering.hierarchy import dendrogram, overlaps
from lexdb.clustering.measures import purity_accuracy_f
from lexdb.clustering.pairwise import cost, pairwise
from lexdb.clustering.spectral import mncut, rank_graph, walk_eigenvectors


def planted(classes=4, size=15, features=40, draws=300):
    random = np.random.default_rng(1)
    labels = np.arange(classes).repeat(size)
    tastes = random.dirichlet(np.full(features, 0.3), classes)
    return np.array([random.multinomial(draws, tastes[label]) for label in labels]), labels


def test_the_kernel_is_the_papers_formula():
    counts, _ = planted(draws=30)
    p = counts / counts.sum(axis=1, keepdims=True)
    skew = np.array([[rel_entr(b, SKEW * a + (1 - SKEW) * b).sum() for b in p] for a in p])
    assert skew_kernel(sparse.csr_array(counts)) == pytest.approx(np.exp(-(skew + skew.T) / 2), rel=1e-4)


def test_an_item_with_no_features_is_far_from_all():
    assert skew_kernel(np.array([[1, 1], [0, 0], [1, 1]]))[0] == pytest.approx([1, 1 - SKEW, 1], rel=1e-3)


def test_the_eigenvectors_are_those_of_the_random_walk():
    kernel = skew_kernel(planted()[0]) * (1 - np.eye(60))
    walk = kernel / kernel.sum(axis=1, keepdims=True)
    values, vectors = np.sort(np.linalg.eigvals(walk).real)[::-1][:4], walk_eigenvectors(kernel, 4)
    assert walk @ vectors == pytest.approx(vectors * values, abs=1e-9)


@pytest.mark.parametrize("method", [mncut, pairwise, lambda kernel, k, seed: mncut(rank_graph(kernel), k, seed)])
def test_planted_clusters_are_recovered(method):
    counts, labels = planted()
    assert adjusted_rand_score(labels, method(skew_kernel(counts), 4, 0)) == 1


def test_annealing_finds_the_least_cost_that_brute_force_does():
    kernel = skew_kernel(planted(classes=2, size=5, draws=12)[0])
    least = min(cost(kernel, np.array(labels)) for labels in product(range(2), repeat=10))
    assert cost(kernel, pairwise(kernel, 2, 0)) == pytest.approx(least)


def log_normal_classes():
    random = np.random.default_rng(2)
    labels = np.arange(3).repeat([200, 120, 60])
    means = np.array([[5, 3, 4, 4], [3, 6, 4, 4], [7, 7, 4, 4]])
    return np.exp(random.normal(means[labels], 0.35)).round(), labels


def test_autoclass_chooses_the_number_of_planted_classes():
    counts, labels = log_normal_classes()
    mixture = autoclass(counts, 0, tries=15)
    assert adjusted_rand_score(labels, mixture.members.argmax(axis=1)) > 0.99
    assert mixture.weight == pytest.approx([200, 120, 60], abs=1.5)
    assert mixture.score == pytest.approx(score_of(counts, labels), abs=1)
    assert mixture.score > score_of(counts, np.zeros_like(labels))


def test_autoclass_tells_which_attributes_matter():
    mixture = autoclass(log_normal_classes()[0], 0, tries=8)
    assert mixture.influence[:, :2].min() > 10 * mixture.influence[:, 2:].max()
    assert (mixture.strength.max(), mixture.cross_entropy.argmax()) == (0, 2)


def test_the_dendrogram_joins_types_that_share_words():
    members = np.array([[1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1], [1, 1, 0, 0, 0, 0], [0, 0, 1, 1, 1, 0]], dtype=bool)
    assert overlaps(members)[0] == pytest.approx([1, 0, 1, 1 / 3])
    assert dendrogram(members)[0].tolist() == [4, 5, 4, 5, 6, 6, -1]


def test_singletons_earn_no_purity_and_missing_verbs_are_errors():
    assert purity_accuracy_f([0, 1, 2, 3], list("aabb")) == (0, 50, 0)
    assert purity_accuracy_f([0, 0, 1, 1], list("aabb"), missing=1) == (80, 80, 80)
