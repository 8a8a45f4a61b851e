"""The installed package, on real Spark Connect servers."""

import pyspark
import pytest
from conftest import assert_served

pytestmark = pytest.mark.skipif(
    pyspark.__version__.startswith("3."), reason="PySpark 3 has no Connect server"
)


def assert_no_client_complains(remote):
    assert not any(remote["warnings"].values()), remote["warnings"]
    assert remote["refusal"] is None


def test_connect_is_served_locally_and_from_afar(runner):
    facts = runner.scene("connect", "fit")
    assert_served(facts, jvms=1)
    assert facts["remote"]["served"]
    assert "cannot be disabled over Spark Connect" in facts["compare"]
    assert_no_client_complains(facts["remote"])


def test_each_builder_gets_its_session_and_advice_from_a_stock_server(runner):
    facts = runner.scene("connect", "stock")
    assert not facts["served"] and "Restart the kernel" in facts["text"]
    remote, advice = facts["remote"], "Start the server with `--jars ferroblas.jar"
    assert not remote["served"]
    assert advice in remote["text"] and advice in remote["refusal"]
    for builder, said in remote["warnings"].items():
        assert [advice in text for text in said] == [True], builder


def test_a_server_that_forbids_reflect_gives_its_session(runner):
    facts = runner.scene("connect", "enabled", "spark.sql.restrictedMode.enabled=true")
    assert_no_client_complains(facts["remote"])
    assert not facts["served"]
    assert facts["text"].count("unknown, as SQL's reflect() is refused") == 2


def test_a_server_that_is_not_up_gives_its_session(runner):
    facts = runner.scene("unreachable")
    assert facts["session"] == "SparkSession"
    assert ["has not answered" in text for text in facts["warnings"]] == [True]


def test_a_server_for_reuse_is_served_and_keeps_the_sites_settings(runner):
    (runner.folder / "spark-defaults.conf").write_text(
        "spark.site kept\nspark.ui.enabled false\nspark.ferroblas.threads 1\n"
    )
    runner.environment.update(
        SPARK_CONF_DIR=str(runner.folder),
        SPARK_LOCAL_CONNECT_DISCOVERY=str(runner.folder / "server/discovery.json"),
        FERROBLAS_STRICT="true",
    )
    facts = runner.scene("reuse")
    assert facts["served"], facts["text"]
    assert facts["site"] == "kept" and "too late" not in facts["text"]
