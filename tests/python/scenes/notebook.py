"""Two executors, the user's own jar and plugin, the UI and its log, and a setting that is late."""

import sys
import time
import warnings

import pages
import work
from pyspark.ml.classification import RandomForestClassifier
from pyspark.ml.clustering import KMeans
from pyspark.ml.feature import PCA
from pyspark.sql import SparkSession

import ferroblas

warnings.simplefilter("error", RuntimeWarning)
builder = ferroblas.enable(SparkSession.builder.config("spark.plugins", "UsersPlugin"))
builder = work.on_two_executors(builder).config("spark.jars", sys.argv[2])
builder.config("spark.eventLog.enabled", True).config("spark.eventLog.dir", sys.argv[3])
spark = (
    builder.master("local-cluster[2,1,1024]").config("spark.ui.port", 0).getOrCreate()
)
spark.sparkContext.setJobDescription("Customers <b>by</b> region")
facts = work.fit_and_observe(spark, rows=24_000)
spark.sparkContext.setJobDescription(None)
rows = work.points(spark, 3000)
PCA(k=3, inputCol="features", outputCol="components").fit(rows)
model = KMeans(k=3, seed=1, maxIter=2).fit(rows)
forest = RandomForestClassifier(numTrees=2, maxDepth=2, predictionCol="class")
labelled = model.transform(rows).withColumnRenamed("prediction", "label")
forest.fit(labelled).transform(labelled).groupBy("label", "class").count().collect()
facts["users_plugin"] = spark._jvm.System.getProperty("users.plugin")
facts["same_session"] = ferroblas.enable().getOrCreate() is spark

spark.conf.set("spark.ferroblas.backend", "off")
spark.sparkContext.parallelize([1]).count()
time.sleep(2)
print("after a job that is no query", file=sys.stderr, flush=True)
facts["later"] = str(ferroblas.status(spark))
page = pages.open_tab(spark.sparkContext.uiWebUrl + "/ferroblas/", takes_picture=True)
work.write({**facts, "page": page, "application": spark.sparkContext.applicationId})
spark.stop()
