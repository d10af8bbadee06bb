"""A plain NumPy statement of the joint method in docs/methods.md. Clarity over speed; no degenerate input.

A layer is a prepared DataFrame with features in rows. Patients are the union of the layers' columns.
`evidence` is the core of the test of structure, without the guards that docs/methods.md lists.

    bench/python/run bench/python/joint.py cmd/nacre/testdata/small/{mrna,protein,methylation}.tsv \
        > algorithms/joint/testdata/small.json
"""

import json
import sys

import numpy as np
import pandas as pd
import reference
import scipy.linalg

COMPONENTS, FACTORS, RIDGE = 30, 40, 0.1


def temper(values: np.ndarray) -> np.ndarray:
    """Clips outliers, and gives features a weight between raw variance and z-scores."""
    centred = values - values.mean(1, keepdims=True)
    sd = centred.std(1, ddof=1, keepdims=True)
    z = np.clip(centred / sd, -3, 3)
    return (z - z.mean(1, keepdims=True)) * sd / np.sqrt(sd**2 + np.median(sd) ** 2)


def components(layer: pd.DataFrame) -> pd.DataFrame:
    """The layer's components above the noise: patients in rows, mean square equal to the weight."""
    z = temper(layer.values)
    p, n = z.shape
    short, long = sorted((p, n - 1))
    r = max(1, min(COMPONENTS, short // 2))
    _, singular, scores = np.linalg.svd(z, full_matrices=False)
    power = singular**2
    noise = max(power[r:].sum() / ((p - r) * (n - 1 - r)) * long, 1e-9 * power[0])
    signal = power[:r] / noise - (1 + np.sqrt(short / long)) ** 2
    signal = signal[signal > 0]
    weight = signal / (signal + RIDGE * signal.max(initial=0) + 1)
    return pd.DataFrame(scores[: len(signal)].T * np.sqrt(n * weight), layer.columns)


def factors(layers: list[pd.DataFrame]) -> pd.DataFrame:
    """Returns the patients' factor scores, whose mean squares are the factors' strengths."""
    blocks = pd.concat([components(layer) for layer in layers], axis=1).sort_index(key=lambda i: i.str.upper())
    seen = blocks.notna().values
    stacked = blocks.fillna(0).to_numpy(copy=True)
    for _ in range(0 if seen.all() else 10):
        covariance = stacked.T @ stacked / len(stacked)
        for pattern in np.unique(seen[~seen.all(1)], axis=0):
            rows = (seen == pattern).all(1)
            known = covariance[np.ix_(pattern, pattern)] + 0.01 * np.eye(pattern.sum())
            slopes = np.linalg.solve(known, covariance[np.ix_(pattern, ~pattern)])
            stacked[np.ix_(rows, ~pattern)] = stacked[np.ix_(rows, pattern)] @ slopes
    left, singular, _ = np.linalg.svd(stacked - stacked.mean(0), full_matrices=False)
    scores = (left * singular)[:, :FACTORS]
    return pd.DataFrame(scores * np.sign((scores**3).sum(0)), blocks.index)


def graph(scores: np.ndarray, k: int = 20, width: float = 0.5) -> np.ndarray:
    """Neighbours are sought with each factor scaled by its root mean square once more."""
    points = scores * np.sqrt((scores**2).mean(0))
    distance = reference.squareform(reference.pdist(points))
    near = np.argsort(distance + np.diag(np.full(len(points), np.inf)), 1, kind="stable")[:, :k]
    reach = np.take_along_axis(distance, near, 1).mean(1)
    reach = np.maximum(reach, 0.1 * reach.mean())
    linked = np.zeros_like(distance)
    np.put_along_axis(linked, near, 1, 1)
    weights = linked * reference.norm.pdf(distance, 0, width * (reach[:, None] + reach + distance) / 3)
    return reference.symmetric(weights / weights.sum(1, keepdims=True))


def spectrum(weights: np.ndarray) -> np.ndarray:
    """The 2nd to (most + 1)th eigenvalues, where most is 10 clusters or a third of the patients."""
    n, root = len(weights), weights.sum(1) ** -0.5
    most = max(2, min(10, n // 3))
    return scipy.linalg.eigvalsh(weights * root[:, None] * root, subset_by_index=[n - most - 1, n - 2])[::-1]


def evidence(scores: np.ndarray, k: int = 20, draws: int = 39, seed: int = 1) -> tuple[pd.Series, float]:
    """The evidence for each number of clusters, and the p-value of there being any, against one Gaussian cloud."""
    random, size = np.random.default_rng(seed), np.linalg.norm(scores, axis=0)
    spectra = [spectrum(graph(scores, k))]
    for _ in range(draws):
        cloud = random.normal(size=scores.shape)
        spectra.append(spectrum(graph(np.linalg.qr(cloud - cloud.mean(0))[0] * size, k)))
    last, following = np.array(spectra)[:, :-1], np.array(spectra)[:, 1:]
    gaps = (last - following) / (1.1 - following)
    sums = last.cumsum(1)
    extreme = ((sums - sums.mean(0)) / sums.std(0)).max(1)
    return pd.Series(gaps[0] - gaps[1:].mean(0), 2 + np.arange(gaps.shape[1])), (extreme >= extreme[0]).mean()


def refine(scores: np.ndarray, labels: np.ndarray, rounds: int = 10) -> np.ndarray:
    """Moves patients to the nearest subtype under a shared covariance, each left out of its own mean."""
    rows, count = np.arange(len(scores)), labels.max() + 1
    for _ in range(rounds):
        sizes = np.bincount(labels, minlength=count)
        means = np.eye(count)[labels].T @ scores / sizes[:, None]
        scatter = np.atleast_2d(np.cov((scores - means[labels]).T, ddof=0))
        inverse = np.linalg.inv(scatter + RIDGE * np.trace(scatter) / len(scatter) * np.eye(len(scatter)))
        gaps = scores[:, None] - means
        distance = ((gaps @ inverse) * gaps).sum(2)
        distance[rows, labels] *= (sizes[labels] / np.maximum(sizes[labels] - 1, 1)) ** 2
        moved = distance.argmin(1)
        if (moved == labels).all() or np.bincount(moved, minlength=count).min() < 2:
            break
        labels = moved
    return labels


def subtypes(layers: list[pd.DataFrame], clusters: int) -> pd.Series:
    scores = factors(layers)
    k = max(2, min(20, len(scores) // 3))
    labels = reference.spectral(graph(scores.values, k), clusters)
    return pd.Series(refine(scores.values, labels) + 1, scores.index)


def expected(layers: list[pd.DataFrame]) -> dict[str, list[float] | list[list[float]]]:
    """What the tests compare. Many draws make the evidence exact to about 0.002."""
    scores = factors(layers).values
    return {
        "factors": scores[:, :3].T.round(6).tolist(),
        "spectrum": spectrum(graph(scores)).round(6).tolist(),
        "evidence": evidence(scores, draws=2000)[0].round(4).tolist(),
        "subtypes": subtypes(layers, 3).tolist(),
    }


if __name__ == "__main__":
    mrna, second, third = (reference.prepare(reference.read_matrix(path)) for path in sys.argv[1:])
    partial = [mrna, second.iloc[:, 12:], third.drop(columns=third.columns[::5])]
    print(json.dumps({"complete": expected([mrna, second, third]), "partial": expected(partial)}))
