"""PCA in PySpark, checked against NumPy. Nothing here knows of ferroblas.

spark-submit --jars ferroblas.jar \
  --conf spark.plugins=dev.ferroblas.spark.FerroblasPlugin examples/pca.py
"""

import numpy as np
from pyspark.ml.feature import PCA
from pyspark.ml.linalg import Vectors
from pyspark.sql import SparkSession

ROWS = 400
COLUMNS = 200
COMPONENTS = 5


def main() -> None:
    points = np.random.default_rng(seed=1).normal(size=(ROWS, COLUMNS))

    spark = SparkSession.builder.getOrCreate()
    table = spark.createDataFrame([(Vectors.dense(p),) for p in points], ["features"])
    pca = PCA(k=COMPONENTS, inputCol="features", outputCol="components")
    explained = pca.fit(table).explainedVariance.toArray()
    spark.stop()

    variances = np.linalg.eigvalsh(np.cov(points, rowvar=False))[::-1]
    expected = variances[:COMPONENTS] / variances.sum()
    np.testing.assert_allclose(explained, expected, rtol=1e-9)
    print("Spark and NumPy agree on the explained variance:", explained)


if __name__ == "__main__":
    main()
