"""Writes paths.json: awkward regressions, and the knots of scikit-learn's lasso path for each.

    python paths.py > paths.json
"""

import itertools
import json

import numpy as np
from sklearn.linear_model import lars_path


def case(name, features, patients, noise, least_drops):
    """The first seed whose path drops enough features. Three hidden factors make them correlated."""
    for seed in itertools.count():
        random = np.random.default_rng(seed)
        hidden = random.normal(size=(features, 3)) @ random.normal(size=(3, patients))
        x = np.round(100 * (hidden + noise * random.normal(size=hidden.shape)))
        y = np.round(100 * random.normal(size=patients))
        z = (x - x.mean(1, keepdims=True)) / x.std(1, ddof=1, keepdims=True)
        knots = lars_path(z.T, (y - y.mean()) / np.linalg.norm(y - y.mean()), method="lasso")[2].T
        knots[np.abs(knots) < 1e-14] = 0  # what rounding leaves of a dropped coefficient
        if ((knots[:-1] != 0) & (knots[1:] == 0)).sum() >= least_drops:
            sizes = (knots != 0).sum(1)
            firsts = [knots[np.argmax(sizes == count)] for count in range(1, sizes.max() + 1)]
            return {
                "name": name,
                "features": x.astype(int).tolist(),
                "target": y.astype(int).tolist(),
                "scores": [[float(f"{abs(v):.9g}") for v in knot] for knot in firsts + [knots[-1]]],
            }


cases = [
    case("more patients than features", 10, 25, 0.3, 3),
    case("more features than patients", 40, 12, 0.5, 4),
    case("nearly collinear", 20, 16, 0.03, 6),
]
print("[\n" + ",\n".join(json.dumps(c, separators=(",", ":")) for c in cases) + "\n]")
