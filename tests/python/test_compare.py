"""Running a job as it would run without us, beside the same job with us."""

import re
import sys

import pytest

ON_DRIVER, ON_EXECUTOR = False, True


def assert_only_that_thread_is_disabled(facts):
    assert [ON_DRIVER, "dsyevr"] in facts["served"]
    assert [ON_EXECUTOR, "mllib-gramian"] in facts["served"]
    assert facts["disabled"] == []
    assert [ON_EXECUTOR, "mllib-least-squares"] in facts["beside"]
    assert [ON_DRIVER, "dppsv"] in facts["beside"]
    assert [ON_EXECUTOR, "mllib-gramian"] not in facts["beside"]
    assert [ON_DRIVER, "dsyevr"] not in facts["beside"]
    assert re.search("PCA .* agree\nLinearRegression .* agree\nTotal", facts["in_java"])


def test_models_are_compared_and_a_disabled_job_makes_no_call_of_ours(runner):
    runner.environment["SPARK_SCALA_VERSION"] = "any"
    runner.own_spark_home()
    facts = runner.scene("compare", "enabled")
    assert_only_that_thread_is_disabled(facts)

    assert [
        [stage["name"] for stage in each["stages"]] for each in facts["agreeing"]
    ] == [["PCA", "LinearRegression"]]
    assert all(each["agrees"] and each["speedup"] > 0 for each in facts["agreeing"])
    assert "Normalizer" in facts["agreeing"][0]["notes"][0]

    (wrong,) = facts["wrong"]["stages"]
    assert not facts["wrong"]["agrees"] and wrong["obstacle"] is None
    assert wrong["difference"] == pytest.approx(0.01, rel=0.1)
    assert re.search("WrongWhenServed .* DIFFER", runner.output)
    assert not facts["unreadable"]["agrees"]
    assert "InPython was not compared: " in runner.output


def test_other_models_are_compared_too(runner):
    runner.environment["SPARK_SCALA_VERSION"] = "any"
    runner.own_spark_home()
    results = runner.scene("compare", "others")["agreeing"]
    names = [stage["name"] for each in results for stage in each["stages"]]
    assert names == ["KMeans", "ALS", "RandomForestClassifier"]
    assert all(each["agrees"] and each["speedup"] > 0 for each in results)


def test_executors_without_the_plugin_are_disabled_too(runner):
    runner.environment["SPARK_SCALA_VERSION"] = "any"
    runner.own_spark_home()
    runner.command(sys.executable, "-m", "ferroblas", "install")
    assert_only_that_thread_is_disabled(runner.scene("compare", "installed"))
