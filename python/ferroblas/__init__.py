"""Faster linear algebra and MLlib for PySpark.

spark = ferroblas.enable(SparkSession.builder).getOrCreate()
print(ferroblas.status(spark))
"""

from ferroblas._calls import Calls, Statistics, statistics
from ferroblas._compare import Comparison, StageComparison, compare, disabled
from ferroblas._jar import jar_path
from ferroblas._session import enable
from ferroblas._status import Jvm, Part, Status, status

__all__ = [
    "Calls",
    "Comparison",
    "Jvm",
    "Part",
    "StageComparison",
    "Statistics",
    "Status",
    "compare",
    "disabled",
    "enable",
    "jar_path",
    "statistics",
    "status",
]
