"""The installed package, on real Spark."""

import json
import re
import shlex
import shutil
import sys
import zipfile

import pyspark
from conftest import SPARK_HOME, assert_served
from history import history_server
from scenes import pages

import ferroblas

USERS_PLUGIN = """
import org.apache.spark.api.plugin.*;
public class UsersPlugin implements SparkPlugin {
  static { System.setProperty("users.plugin", "started"); }
  public DriverPlugin driverPlugin() { return null; }
  public ExecutorPlugin executorPlugin() { return null; }
}
"""


def run_notebook(runner):
    """Returns the scene's facts, and the folder of its event log."""
    (runner.folder / "UsersPlugin.java").write_text(USERS_PLUGIN)
    runner.command(
        "javac", "-proc:none", "-cp", SPARK_HOME / "jars/*", "UsersPlugin.java"
    )
    with zipfile.ZipFile(runner.folder / "users.jar", "w") as jar:
        jar.write(runner.folder / "UsersPlugin.class", "UsersPlugin.class")
    runner.environment["SPARK_SCALA_VERSION"] = "any"
    runner.own_spark_home()

    logs = runner.folder / "logs"
    logs.mkdir()
    return runner.scene("notebook", runner.folder / "users.jar", logs), logs


def test_a_notebook_is_served_on_driver_and_executors(runner):
    facts, logs = run_notebook(runner)
    assert_served(facts, jvms=3)
    assert facts["users_plugin"] == "started"
    assert facts["same_session"]

    page = facts["page"]
    for executor in "01":
        assert re.search(f"<td>{executor}</td><td>openblas</td><td>[^<]*kmeans", page)
    assert "Customers &lt;b&gt;by&lt;/b&gt; region" in page
    assert "<b>by</b>" not in page and "anonfun" not in page
    rows = pages.fits(page)
    assert [row[1].split("  ")[0] for row in rows] == [
        "KMeans",
        "PCA",
        "KMeans",
        "RandomForestClassifier",
        "KMeansModel, RandomForestClassificationModel transform",
    ]
    assert "kmeans" in rows[0][5] and any("sgemm (" in cell for cell in rows[0])
    assert "gramian" in rows[1][5] and "pca: there are fewer than 128" in rows[1][6]
    assert "kmeans: there are fewer than 6" in rows[2][6]

    late = "spark.ferroblas.backend=off came too late"
    assert runner.output.count(late) == 1
    assert runner.output.index(late) < runner.output.index(
        "after a job that is no query"
    )
    assert late in facts["later"]
    assert_record_agrees(runner, logs, facts["application"], rows)


def assert_record_agrees(runner, logs, application, rows):
    (log,) = logs.glob(f"[!.]*{application[1:]}*")
    report = (sys.executable, "-m", "ferroblas", "report", log)
    record = json.loads(runner.command(*report, "--json").splitlines()[-1])["record"]
    assert [str(fit["job"]) for fit in record["fits"]] == [row[0] for row in rows]
    assert record["fits"][0]["replacements"]["kmeans"] > 0
    assert any(stage["ferroblas_seconds"] > 0 for stage in record["fits"][0]["stages"])
    assert {jvm["name"] for jvm in record["jvms"]} == {"driver", "0", "1"}


def test_a_history_server_shows_a_notebooks_tab_if_it_has_the_jar(runner):
    facts, logs = run_notebook(runner)
    application, rows = facts["application"], pages.fits(facts["page"])
    assert rows
    with history_server(runner, logs, application, jar=None) as url:
        jobs = pages.fetch(f"{url}/jobs/")
        assert "Completed Jobs" in jobs and f"{application}/ferroblas" not in jobs
    assert (
        "Drop unrecognized event" not in runner.output and "ERROR" not in runner.output
    )
    with history_server(runner, logs, application, ferroblas.jar_path()) as url:
        assert pages.fits(pages.open_tab(f"{url}/ferroblas/")) == rows


def test_a_submitted_script_is_served_and_has_each_gauge_once(runner):
    (runner.folder / "metrics").mkdir()
    sink = "spark.metrics.conf.*.sink.csv."
    settings = [
        "spark.ferroblas.stats=on",
        "spark.ui.enabled=false",
        f"{sink}class=org.apache.spark.metrics.sink.CsvSink",
        f"{sink}directory={runner.folder / 'metrics'}",
    ]
    options = [word for setting in settings for word in ("--conf", setting)]
    facts = runner.scene("plain", "local[2]", through=runner.submit(*options))
    assert_served(facts, jvms=1)
    # To ship a jar to a local executor, Spark needs winutils.exe on Windows.
    assert facts["jars"] == ""
    assert not re.search("WARN MetricsSystem|Metrics already registered", runner.output)
    assert len(list(runner.folder.glob("metrics/*total.kernel.calls.csv"))) == 1


def test_the_sites_jars_stay_and_a_local_master_is_shipped_no_more(runner):
    # Only spark-submit can tell which files count, as a script names their folder.
    conf, site = runner.folder / "conf", runner.folder / "site"
    conf.mkdir()
    site.mkdir()
    (conf / "spark-env.sh").write_text(f"SPARK_CONF_DIR={shlex.quote(str(site))}")
    zipfile.ZipFile(site / "connector.jar", "w").close()
    (site / "spark-defaults.conf").write_text(
        f"spark.jars {site}/connector.jar\nspark.master local[1, 2]\n"
    )
    (site / "job.conf").touch()
    options = ["--conf", "spark.ui.enabled=false"]
    if not pyspark.__version__.startswith("3."):
        options += [
            "--properties-file",
            str(site / "job.conf"),
            "--load-spark-defaults",
        ]
    runner.environment["SPARK_CONF_DIR"] = str(conf)
    runner.environment["PYSPARK_SUBMIT_ARGS"] = shlex.join([*options, "pyspark-shell"])

    facts = runner.scene("defaults")
    assert facts["served"] and facts["warnings"] == []
    for jars in (facts["jars"], facts["next_jars"]):
        assert [jar.split("/")[-1] for jar in jars.split(",")] == ["connector.jar"]


def test_the_jar_without_the_plugin_says_that_it_is_off(runner):
    facts = runner.scene("unplugged", ferroblas.jar_path())
    assert facts["backend"] == "off"
    assert not facts["served"] and not facts["calls"]
    assert "nothing has registered it. Remedy: " in facts["text"]
    assert [("Restart the kernel" in text) for text in facts["warnings"]] == [True]


def test_install_doctor_and_uninstall(runner):
    jars = runner.own_spark_home() / "jars"
    shutil.copy(ferroblas.jar_path(), jars / "ferroblas-0.0.1.jar")
    (jars / "ferroblas-notes.jar").write_text("not ours")
    tool = (sys.executable, "-m", "ferroblas")
    assert "Removed" in runner.command(*tool, "install")
    assert sorted(jar.name for jar in jars.glob("*ferroblas*")) == [
        "ferroblas-notes.jar",
        "ferroblas.jar",
    ]
    report = runner.command(*tool, "doctor")
    assert "is the jar of this package" in report
    assert re.search("kmeans +active", report)

    (jars / "ferroblas-notes.jar").rename(runner.folder / "notes")
    facts = runner.scene("unplugged", "")
    assert_served(facts, jvms=1)
    assert facts["warnings"] == []
    assert "spark.ferroblas.threads=1 came too late" in facts["text"]

    runner.command(*tool, "uninstall", "--spark-home", jars.parent)
    assert not list(jars.glob("*ferroblas*"))
    assert "is no Spark" in runner.command(
        *tool, "install", "--spark-home", ".", status=1
    )
