"""Runs each block of code in the README and on the users' pages, as it stands there."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from conftest import SPARK_HOME
from manual import README, ROOT, blocks, users_pages

import ferroblas

SPARK_JARS = SPARK_HOME / "jars/*"

# Under spark-submit it starts Spark. Otherwise it is a plain program on netlib-java.
APPLICATION = """
public class Main {
  public static void main(String[] none) {
    double[] x = new double[400 * 400], y = x.clone();
    Object blas;
    if (System.getProperty("spark.master") == null) {
      var netlib = com.github.fommil.netlib.BLAS.getInstance();
      netlib.dgemm("N", "N", 400, 400, 400, 1, x, 400, x, 400, 0, y, 400);
      blas = netlib;
    } else {
      var spark = org.apache.spark.sql.SparkSession.builder().getOrCreate();
      var netlib = dev.ludovic.netlib.blas.BLAS.getInstance();
      netlib.dgemm("N", "N", 400, 400, 400, 1, x, 400, x, 400, 0, y, 400);
      blas = netlib;
      spark.stop();
    }
    System.out.println("netlib chose " + blas.getClass().getName());
  }
}
"""

# What the pages' Java takes for granted. The blocks go in place of %s.
AROUND_JAVA = """
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.sql.SparkSession;

public class Snippets {
  public static void main(String[] none) throws Exception {
    var context = new JobContextImpl(new Configuration(), null);
    context.getConfiguration().set("ferroblas.backend", "builtin");
    var spark = SparkSession.builder().master("local").getOrCreate();
    var data = new org.apache.spark.ml.feature.VectorAssembler()
        .setInputCols(new String[] {"label"}).setOutputCol("features")
        .transform(spark.range(9).toDF("label"));
    var estimator = new LinearRegression().setRegParam(1);
    %s
    System.out.println("backend=" + dev.ferroblas.Ferroblas.backend());
    spark.stop();
  }
}
"""


def all_blocks(language):
    return [code for page in users_pages() for code in blocks(page, language)]


@pytest.fixture
def shell(runner):
    """Runs a script beside ferroblas.jar and app.jar, with a Spark of its own."""
    folder, home = runner.folder, runner.own_spark_home()
    shutil.copy(ferroblas.jar_path(), folder / "ferroblas.jar")
    netlib = os.environ["FERROBLAS_TEST_NETLIB"]
    (folder / "Main.java").write_text(APPLICATION)
    runner.command("javac", "-proc:none", "-cp", f"{SPARK_JARS}:{netlib}", "Main.java")
    with zipfile.ZipFile(folder / "app.jar", "w") as jar:
        # Spark finds the manifest only if it comes first.
        jar.writestr("META-INF/MANIFEST.MF", "Main-Class: Main\n")
        jar.write(folder / "Main.class", "Main.class")
        for path in netlib.split(":"):
            with zipfile.ZipFile(path) as library:
                for name in library.namelist():
                    if name.endswith(".class"):
                        jar.writestr(name, library.read(name))
    runner.environment.update(
        PATH=f"{Path(sys.executable).parent}:{home / 'bin'}:{os.environ['PATH']}",
        LD_LIBRARY_PATH=os.environ["FERROBLAS_TEST_STANDINS"],
        CUDA_VISIBLE_DEVICES="0",
        EVENT_LOG=str(
            ROOT / "java/src/test/resources/dev/ferroblas/spark/report/format-1.jsonl"
        ),
    )
    return lambda script: runner.command("bash", "-ec", script, seconds=3600)


@pytest.mark.parametrize("script", all_blocks("sh"), ids=lambda script: script[:50])
def test_a_pages_commands_succeed_and_serve_the_application(shell, script):
    chosen = re.findall(r"netlib chose dev\.ferroblas\.", shell(script))
    assert len(chosen) == script.count("app.jar")


def test_the_readme_leads_from_a_clone_to_a_faster_job(runner, shell):
    """In an empty virtual environment. Only cargo's output is not built afresh."""
    setup, for_java = blocks(README, "sh")
    (program,) = blocks(README, "python")
    (runner.folder / "program.py").write_text(program)
    for name in ("JAVA_TOOL_OPTIONS", "LD_LIBRARY_PATH", "PYSPARK_PYTHON"):
        del runner.environment[name]
    home = runner.environment.pop("SPARK_HOME")
    runner.environment.update(
        REPOSITORY=str(ROOT),
        FERROBLAS_PREBUILT=os.environ["FERROBLAS_TEST_PREBUILT"],
        FERROBLAS_TOOLS=os.environ["FERROBLAS_TEST_TOOLS"],
    )
    # CI runs all of `make test` on every change.
    output = shell(setup.replace("make test", "make -n test") + "python ../program.py")
    assert "200 clusters" in output and re.search(r"(?m)^KMeans .* agree$", output)

    runner.environment["SPARK_HOME"] = home
    output = shell("cp app.jar ferroblas && cd ferroblas\n" + for_java)
    assert "netlib chose dev.ferroblas." in output and "backend builtin" in output
    assert "| dgemm 64 |" in output


def test_the_pages_python_runs_in_one_session(runner):
    start, *rest = all_blocks("python")
    given = """
from pyspark.ml.clustering import KMeans
import work
estimator, data = KMeans(k=8, maxIter=1, seed=1), work.points(spark, 500)
"""
    (runner.folder / "program.py").write_text("\n".join([start, given, *rest]))
    runner.environment["PYTHONPATH"] = str(Path(__file__).with_name("scenes"))
    output = runner.command(sys.executable, "program.py")
    assert re.search(r"(?m)^True \d", output) and re.search(r"driver +openblas", output)


def test_the_pages_java_runs_in_one_program(runner):
    (runner.folder / "Snippets.java").write_text(
        AROUND_JAVA % "".join(all_blocks("java"))
    )
    jar = ferroblas.jar_path()
    runner.command("javac", "-proc:none", "-cp", f"{SPARK_JARS}:{jar}", "Snippets.java")
    runner.command("jar", "cf", "snippets.jar", "Snippets.class")
    submit = runner.submit("--jars", jar, "--class", "Snippets", "snippets.jar")
    assert "backend=builtin" in runner.command(*submit)
