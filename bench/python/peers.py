"""Times more of the baseline of docs/performance.md, as baseline.py does.

peers.py joint CLUSTERS FILE...  NumPy + randomized SVD + faiss + SciPy's sparse eigenvectors
peers.py workbook FILE           pandas with calamine
"""

import sys

import baseline
import faiss
import joint
import numpy as np
import pandas as pd
import scipy.sparse
import scipy.sparse.linalg
from sklearn.cluster import KMeans
from sklearn.utils.extmath import randomized_svd

NEIGHBOURS, WIDTH = 20, 0.5


def read(path: str) -> np.ndarray:
    """On tables with many columns, NumPy is several times as fast as pandas."""
    with open(path) as file:
        columns = file.readline().count("\t")
        return np.loadtxt(file, np.float32, delimiter="\t", usecols=range(1, columns + 1))


def components(path: str) -> np.ndarray:
    """joint.components in float32, for a file that needs no preparation."""
    z = joint.temper(read(path))
    p, n = z.shape
    _, singular, scores = randomized_svd(z, joint.COMPONENTS, n_iter=4, random_state=0)
    power, (short, long) = singular**2, sorted((p, n - 1))
    noise = (np.einsum("ij,ij->", z, z, dtype=float) - power.sum()) / ((p - len(power)) * (n - 1 - len(power))) * long
    signal = power / noise - (1 + np.sqrt(short / long)) ** 2
    signal = signal[signal > 0]
    return scores[: len(signal)].T * np.sqrt(n * signal / (signal + joint.RIDGE * signal.max() + 1))


def graph(scores: np.ndarray) -> scipy.sparse.csr_matrix:
    """joint.graph, with only each patient's neighbours."""
    points = np.ascontiguousarray(scores * np.sqrt((scores**2).mean(0)), np.float32)
    squared, near = faiss.knn(points, points, NEIGHBOURS + 1)
    distance, near = np.sqrt(np.maximum(squared[:, 1:], 0)), near[:, 1:]
    reach = distance.mean(1)
    deviation = WIDTH * (reach[:, None] + reach[near] + distance) / 3
    weights = np.exp(-0.5 * (distance / deviation) ** 2) / deviation
    weights /= weights.sum(1, keepdims=True)
    starts = np.arange(0, near.size + 1, NEIGHBOURS)
    links = scipy.sparse.csr_matrix((weights.ravel(), near.ravel(), starts), (len(near), len(near)))
    return (links + links.T) / 2


def run_joint(clusters: int, paths: list[str]) -> np.ndarray:
    stacked = np.hstack([components(path) for path in paths])
    stacked -= stacked.mean(0)
    scores = stacked @ np.linalg.eigh(stacked.T @ stacked)[1][:, ::-1][:, : joint.FACTORS]
    links = graph(scores)
    root = scipy.sparse.diags(np.asarray(links.sum(1)).ravel() ** -0.5)
    vectors = scipy.sparse.linalg.eigsh(root @ links @ root, clusters, which="LA", tol=1e-4)[1]
    labels = KMeans(clusters, n_init=10).fit_predict(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    return joint.refine(scores, labels)


def main(task: str = "", *args: str) -> float:
    if task == "joint":
        return baseline.best_time(lambda: run_joint(int(args[0]), list(args[1:])))
    if task == "workbook":
        return baseline.best_time(lambda: pd.read_excel(args[0], index_col=0, engine="calamine"))
    sys.exit(__doc__)


if __name__ == "__main__":
    print(f"{main(*sys.argv[1:]):.3f}")
