"""Agreement between clusters and gold classes (Sun & Korhonen 2009, section 4.3)."""

from collections.abc import Sequence
from typing import Any

import numpy as np


def purity_accuracy_f(clusters: Sequence[Any], gold: Sequence[Any], missing: int = 0) -> tuple[float, float, float]:
    """mPUR, ACC and F in percent. `missing` gold items were not clustered, and count as errors.

    >>> purity_accuracy_f([0, 0, 1, 2], ["a", "a", "b", "b"])
    (50.0, 75.0, 60.0)
    """
    rows, columns = (np.unique(np.asarray(labels), return_inverse=True)[1] for labels in (clusters, gold))
    table = np.zeros((rows.max(initial=0) + 1, columns.max(initial=0) + 1))
    np.add.at(table, (rows, columns), 1)
    prevalent, items = table.max(axis=1), len(gold) + missing
    purity, accuracy = 100 * prevalent[prevalent > 1].sum() / items, 100 * table.max(axis=0).sum() / items
    return float(purity), float(accuracy), float(2 * purity * accuracy / max(purity + accuracy, 1e-12))
