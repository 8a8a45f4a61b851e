"""`compare` and `disabled`, on two executors. With "installed", there is no plugin."""

import dataclasses
import sys
from concurrent.futures import ThreadPoolExecutor

import work
from pyspark.ml import Estimator, Model, Pipeline
from pyspark.ml.classification import RandomForestClassifier
from pyspark.ml.clustering import KMeans
from pyspark.ml.feature import PCA, Normalizer
from pyspark.ml.recommendation import ALS
from pyspark.ml.regression import LinearRegression
from pyspark.sql import SparkSession, functions

import ferroblas


class WrongWhenServed(LinearRegression):
    def _fit(self, data):
        if spark.sparkContext.getLocalProperty("ferroblas.disabled") is None:
            data = data.withColumn("label", data.label * 1.01)
        return super()._fit(data)


class InPython(Estimator, Model):
    def _fit(self, data):
        return self

    def _transform(self, data):
        return data


def calls_in(block):
    with ferroblas.statistics(spark) as calls:
        block()
    return sorted({(row.jvm != "driver", row.routine) for row in calls.rows})


def fit():
    components.fit(rows)
    KMeans(k=8, seed=1, maxIter=1).fit(rows)


def fit_disabled():
    with ferroblas.disabled(spark):
        with ferroblas.disabled(spark):
            pass
        fit()


def fit_beside_disabled():
    with ThreadPoolExecutor(1) as other, ferroblas.disabled(spark):
        served = other.submit(LinearRegression(regParam=1.0).fit, rows)
        fit()
        served.result()


def compared(estimator, data):
    return dataclasses.asdict(ferroblas.compare(estimator, data, rounds=1))


builder = SparkSession.builder.master("local-cluster[2,1,1024]")
builder = work.on_two_executors(builder).config("spark.ui.enabled", False)
builder.config("spark.ferroblas.stats", True).config("spark.sql.shuffle.partitions", 2)
spark = (
    builder if sys.argv[2] == "installed" else ferroblas.enable(builder)
).getOrCreate()

ids = spark.range(0, 600, 1, 2)
noise = functions.expr("transform(sequence(1, 130), i -> hash(id, i) / 2e9 * i)")
rows = ids.select(
    work.array_to_vector(noise).alias("features"), (ids.id % 2).alias("label")
).cache()
ratings = ids.selectExpr("id % 37 as user", "id % 41 as item", "id % 5 as rating")
components = PCA(k=4, inputCol="features", outputCol="components")
pipeline = Pipeline(
    stages=[
        components,
        Normalizer(inputCol="components", outputCol="unit"),
        LinearRegression(featuresCol="unit", regParam=0.1),
    ]
)

facts = {
    "served": calls_in(fit),
    "disabled": calls_in(fit_disabled),
    "beside": calls_in(fit_beside_disabled),
}
if sys.argv[2] == "others":
    facts["agreeing"] = [
        compared(KMeans(k=8, seed=1, maxIter=1), rows),
        compared(ALS(maxIter=1, numUserBlocks=1, numItemBlocks=1, seed=1), ratings),
        compared(RandomForestClassifier(numTrees=2, maxDepth=2, seed=1), rows),
    ]
if sys.argv[2] == "enabled":
    facts["agreeing"] = [compared(pipeline, rows)]
    facts["wrong"] = compared(WrongWhenServed(regParam=1.0), rows)
    facts["unreadable"] = compared(InPython(), rows)
in_java = spark._jvm.dev.ferroblas.spark.FerroblasSpark
facts["in_java"] = in_java.compare(pipeline._to_java(), rows._jdf, 1).toString()
work.write(facts)
