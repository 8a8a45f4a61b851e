"""Times scikit-learn on the benchmark's shapes and iteration counts: the floor without Spark.

Arguments: the report's path, then names of jobs. Those that scikit-learn lacks are skipped.
The data follows the recipes of Data.java and LargeData.java, but with NumPy's random numbers.
"""

# Neither SciPy nor scikit-learn ships types.
# mypy: disable-error-code="import-not-found,import-untyped"

import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA, LatentDirichletAllocation, TruncatedSVD
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, PoissonRegressor, Ridge
from sklearn.mixture import GaussianMixture
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

Work = Callable[[], object]
Labels = NDArray[np.int64]

PENALTY = 0.01
ZIPF_SHIFT = 2.7
WARM_UP_ROWS = 600
WARM_UP_COLUMNS = 64
RANDOM = np.random.default_rng(1)


def centred(*shape: int) -> NDArray[np.float64]:
    return RANDOM.uniform(-0.5, 0.5, shape)


def points(
    rows: int, columns: int, clusters: int
) -> tuple[NDArray[np.float64], Labels]:
    labels = np.arange(rows, dtype=np.int64) % clusters
    values = centred(rows, columns)
    values *= 1 + 16 / (1 + np.arange(columns))
    values += (0.25 * centred(clusters, columns))[labels]
    return values, labels


def documents(rows: int, vocabulary: int, topics: int) -> tuple[object, Labels]:
    labels = RANDOM.integers(topics, size=rows)
    lengths = 20 + RANDOM.exponential(100, rows).astype(np.int64)
    row = np.repeat(np.arange(rows), lengths)
    rank = ZIPF_SHIFT * ((1 + vocabulary / ZIPF_SHIFT) ** RANDOM.random(row.size) - 1)
    is_main = RANDOM.random(row.size) < RANDOM.uniform(0.3, 1, rows)[row]
    source = np.where(is_main, labels[row], RANDOM.integers(topics, size=rows)[row])
    shift = (
        RANDOM.integers(2, size=row.size) * (source + 1) * (vocabulary // (topics + 1))
    )
    word = (rank.astype(np.int64) + shift) % vocabulary
    return csr_matrix((np.ones(row.size), (row, word)), (rows, vocabulary)), labels


def logistic(data: tuple[object, Labels], iterations: int) -> Work:
    values, labels = data
    regression = LogisticRegression(
        C=1 / (PENALTY * labels.size), tol=0, max_iter=iterations
    )
    # MLlib scales the columns as part of the fit.
    return partial(
        make_pipeline(StandardScaler(with_mean=False), regression).fit, values, labels
    )


def dense_logistic(rows: int, columns: int) -> Work:
    return logistic(points(rows, columns, 50), iterations=10)


def sparse_logistic(rows: int, columns: int) -> Work:
    return logistic(documents(rows, columns, 20), iterations=20)


def perceptron(rows: int, columns: int) -> Work:
    network = MLPClassifier(
        [300], "logistic", solver="lbfgs", alpha=0, tol=0, max_iter=5
    )
    return partial(network.fit, *points(rows, columns, 10))


def pca(rows: int, columns: int, k: int) -> Work:
    return partial(
        PCA(k, svd_solver="covariance_eigh").fit, points(rows, columns, 1)[0]
    )


def least_squares(rows: int, columns: int) -> Work:
    return partial(
        Ridge(PENALTY * rows, solver="cholesky").fit, *points(rows, columns, 10)
    )


def poisson(rows: int, columns: int) -> Work:
    values = points(rows, columns, 1)[0]
    counts = RANDOM.poisson(
        np.exp(1 + 4 * (values @ centred(columns)) / np.sqrt(columns))
    )
    # MLlib solves once for its starting point, and then once in each of its four iterations.
    regression = PoissonRegressor(
        alpha=PENALTY, solver="newton-cholesky", tol=1e-300, max_iter=5
    )
    return partial(regression.fit, values, counts)


def mixture(rows: int, columns: int, k: int, iterations: int) -> Work:
    """An iteration costs the same on any data, so plain points will do."""
    model = GaussianMixture(
        k, tol=0, max_iter=iterations, init_params="random_from_data"
    )
    return partial(model.fit, points(rows, columns, k)[0])


def k_means(rows: int, columns: int, k: int, iterations: int) -> Work:
    return partial(
        KMeans(k, n_init=1, tol=0, max_iter=iterations).fit, points(rows, columns, k)[0]
    )


def truncated_svd(rows: int, columns: int) -> Work:
    return partial(
        TruncatedSVD(10, algorithm="arpack", tol=1e-10).fit, points(rows, columns, 3)[0]
    )


def topics(rows: int, columns: int) -> Work:
    model = LatentDirichletAllocation(
        50, learning_method="online", batch_size=rows // 20, max_iter=1, n_jobs=2
    )
    # One pass, as `fit` would make, but without the perplexity that `fit` adds and MLlib does not.
    model.set_params(total_samples=rows, learning_decay=0.51, learning_offset=1024)
    return partial(model.partial_fit, documents(rows, columns, 50)[0])


def product(rows: int, columns: int) -> Work:
    return partial(np.matmul, centred(rows, columns), centred(columns, rows))


class Job(NamedTuple):
    """`wording` is how the title in Job.java gives the shape, with `k` for thousands."""

    prepare: Callable[[int, int], Work]
    rows: int
    columns: int
    wording: str = "{rows} x {columns}"

    def shape(self) -> str:
        rows = f"{self.rows // 1000}k"
        columns = f"{self.columns // 1000}k" if self.columns >= 10_000 else self.columns
        return self.wording.format(rows=rows, columns=columns)


JOBS = {
    "LOGISTIC": Job(dense_logistic, 30_000, 500),
    "MLP": Job(perceptron, 10_000, 500, "{columns}-300-10, {rows} rows"),
    "PCA": Job(partial(pca, k=5), 10_000, 1000),
    "LINEAR": Job(least_squares, 20_000, 1000),
    "GMM": Job(partial(mixture, k=8, iterations=5), 10_000, 100),
    "KMEANS": Job(partial(k_means, k=100, iterations=3), 40_000, 200),
    "SVD": Job(truncated_svd, 4000, 3000),
    "PRODUCT": Job(product, 3072, 3072, "order {columns}"),
    "LARGE_PCA": Job(partial(pca, k=10), 90_000, 1200),
    "LARGE_GLM": Job(poisson, 65_000, 750),
    "LARGE_KMEANS": Job(partial(k_means, k=300, iterations=5), 115_000, 128),
    "LARGE_LOGISTIC": Job(sparse_logistic, 100_000, 20_000),
    "LARGE_GMM": Job(partial(mixture, k=16, iterations=10), 125_000, 64),
    "LARGE_LDA": Job(topics, 32_000, 10_000),
}


def measure(job: Job) -> float:
    job.prepare(WARM_UP_ROWS, WARM_UP_COLUMNS)()
    work = job.prepare(job.rows, job.columns)
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(report: Path, names: list[str]) -> None:
    # The iterations are counted out on purpose.
    warnings.simplefilter("ignore", ConvergenceWarning)
    facts = []
    for name in names:
        if job := JOBS.get(name):
            seconds = measure(job)
            print(f"  {name.lower():52} {seconds:6.2f} s", flush=True)
            facts += [f"{name}.seconds={seconds}\n", f"{name}.shape={job.shape()}\n"]
    report.write_text("".join(facts))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
