"""Gives the jar and the plugin to each SparkContext that this process starts.

We step in after spark-submit has merged its options, files and variables and the JVM
runs, but before the context exists. The configuration is final by then, so nothing of
the user's or the site's is replaced, whichever way it was given.
"""

from __future__ import annotations

import os
from typing import Any, Callable
from urllib.parse import unquote

from ferroblas._jar import PLUGIN, jar_path
from ferroblas._reports import CLASS_FILE, local_jvm

_JARS = "spark.jars"
# On YARN, spark-submit puts its --jars here.
_YARN_JARS = "spark.yarn.dist.jars"
# Spark puts the first list before the second, so we start before the user's plugins.
_PLUGIN_LISTS = ("spark.plugins.defaultList", "spark.plugins")

_is_extending = False


def extend_new_contexts() -> None:
    global _is_extending
    context = _context_class()
    if _is_extending or not hasattr(context, "_initialize_context"):
        return
    initialize = context._initialize_context

    def initialize_with_us(self: object, conf: object) -> object:
        _extend(local_jvm(), conf)
        return initialize(self, conf)

    context._initialize_context = initialize_with_us
    _is_extending = True


def active() -> Any:  # noqa: ANN401
    """This process's SparkContext, or None."""
    return getattr(_context_class(), "_active_spark_context", None)


def is_served(context: Any) -> bool:  # noqa: ANN401
    return _is_in_sparks_jars() or lists_the_plugin(context._conf.get)


def lists_the_plugin(setting: Callable[[str, str], str | None]) -> bool:
    """`setting` takes a name and a default."""
    return any(PLUGIN in (setting(name, "") or "") for name in _PLUGIN_LISTS)


def is_too_late() -> bool:
    """Whether a JVM without us has run Spark, so that netlib may have chosen."""
    jvm = local_jvm()
    if jvm is None:
        return False
    if active() is not None:
        return not is_served(active())
    # spark-submit starts the JVM before the script.
    is_submitted = "PYSPARK_GATEWAY_PORT" in os.environ
    has_us = _is_in_sparks_jars() or lists_the_plugin(jvm.System.getProperty)
    return not (_is_extending or is_submitted or has_us)


def _is_in_sparks_jars() -> bool:
    return local_jvm().ClassLoader.getSystemResource(CLASS_FILE) is not None


def _context_class() -> Any:  # noqa: ANN401
    """None in pyspark-client."""
    import pyspark

    return getattr(pyspark, "SparkContext", None)


def _extend(jvm: Any, conf: Any) -> None:  # noqa: ANN401
    from py4j.java_gateway import is_instance_of  # type: ignore

    if _jar_in_use(jvm) is None:
        loader = jvm.Thread.currentThread().getContextClassLoader()
        mutable = "org.apache.spark.util.MutableURLClassLoader"
        if not is_instance_of(_context_class()._gateway, loader, mutable):
            # Not spark-submit's JVM. The builder says that the session is not served.
            return
        loader.addURL(jvm.java.net.URI(jar_path().as_uri()).toURL())
    _append(conf, _PLUGIN_LISTS[0], PLUGIN)
    master = conf.get("spark.master")
    # A local executor shares the driver's class loader. Spark would copy a jar for it
    # all the same and chmod the copy, which fails on Windows without winutils.exe.
    if master == "local" or master.startswith("local["):
        return
    shipped = _entries(conf, _JARS) + _entries(conf, _YARN_JARS)
    if _jar_in_use(jvm) not in [_file_name(jar) for jar in shipped]:
        _append(conf, _JARS, jar_path().as_uri())


def _jar_in_use(jvm: Any) -> str | None:  # noqa: ANN401
    """The name of the file in which the driver finds our classes."""
    url = jvm.Thread.currentThread().getContextClassLoader().getResource(CLASS_FILE)
    return None if url is None else _file_name(url.toString().rpartition("!/")[0])


def _file_name(url: str) -> str:
    return os.path.basename(unquote(url))


def _entries(conf: Any, name: str) -> list[str]:  # noqa: ANN401
    return [entry.strip() for entry in conf.get(name, "").split(",") if entry.strip()]


def _append(conf: Any, name: str, entry: str) -> None:  # noqa: ANN401
    conf.set(name, ",".join(dict.fromkeys([*_entries(conf, name), entry])))
