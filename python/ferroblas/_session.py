"""Makes a SparkSession's builder start a session that ferroblas serves."""

from __future__ import annotations

import functools
import json
import os
import warnings
from typing import TYPE_CHECKING, Any, Callable, Mapping, TypeVar, overload

from ferroblas import _context, _reports, _server

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

Builder = TypeVar("Builder")

_STRICT = "ferroblas.strict"
_ON = ("true", "yes", "y", "on", "1", "enabled", "enable")

_TOO_LATE = (
    "Spark's JVM has already started, so ferroblas is off. Restart the kernel, or "
    "Python, and call ferroblas.enable before the first session. For the pyspark "
    "shell, or where other software starts the JVM, run `python -m ferroblas install` "
    "once."
)


@overload
def enable(builder: None = None) -> SparkSession.Builder: ...


@overload
def enable(builder: Builder) -> Builder: ...


def enable(builder: Any = None) -> Any:
    """Returns the builder, whose `getOrCreate` and `create` give a session we serve.

    The user's own jars and plugins stay, whether they are set before or after. Where
    the session cannot be served, there is one warning that says what to do; under
    `spark.ferroblas.strict`, a `RuntimeError`.
    """
    from pyspark.sql import SparkSession

    builder = SparkSession.builder if builder is None else builder
    if not hasattr(builder, "getOrCreate"):
        raise TypeError(
            "ferroblas.enable takes a builder, such as SparkSession.builder, "
            f"and not a {type(builder).__name__}"
        )
    watch = getattr(builder.getOrCreate, "ferroblas_watch", None) or _Watch(builder)
    if not _context.is_too_late():
        _context.extend_new_contexts()
    elif isinstance(builder, SparkSession.Builder) and not watch.is_remote():
        watch.complain(_TOO_LATE)
    return builder


class _Watch:
    """Checks each session that one builder gives."""

    def __init__(self, builder: object) -> None:
        self._builder = builder
        self._has_warned = False
        self._is_creating = False
        try:
            for name in ("getOrCreate", "create"):
                if hasattr(builder, name):
                    setattr(builder, name, self._checked(getattr(builder, name)))
        except AttributeError:
            self.complain(
                f"ferroblas cannot check the sessions of a {type(builder).__name__}, "
                "which is read-only. ferroblas.status(spark) says if one is served."
            )

    def is_remote(self) -> bool:
        address = self._options().get("spark.remote", os.environ.get("SPARK_REMOTE"))
        return str(address).startswith("sc://")

    def complain(self, message: str) -> None:
        if self._is_strict():
            raise RuntimeError(message)
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(message, RuntimeWarning, stacklevel=3)

    def _checked(self, create: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(create)
        def create_and_check(*arguments: object, **keywords: object) -> object:
            # Spark Connect's getOrCreate calls create.
            if self._is_creating:
                return create(*arguments, **keywords)
            earlier = _context.active()
            self._is_creating = True
            try:
                with _server.offering_the_jar(self._options()):
                    session = create(*arguments, **keywords)
            finally:
                self._is_creating = False
            context = _context.active()
            # Local Spark Connect starts a context for its server.
            if context and (context is not earlier or _reports.is_classic(session)):
                complaint = None if _context.is_served(context) else _TOO_LATE
            else:
                complaint = _server.complaint(session, is_patient=self._is_strict())
            if complaint:
                self.complain(complaint)
            return session

        create_and_check.ferroblas_watch = self  # type: ignore[attr-defined]
        return create_and_check

    def _options(self) -> Mapping[str, object]:
        """Databricks' builder has none."""
        return getattr(self._builder, "_options", {})

    def _is_strict(self) -> bool:
        """By the first of these that is set, as the JVM would rank them."""
        jvm, for_spark = _reports.local_jvm(), f"spark.{_STRICT}"
        in_jvm = {}.get if jvm is None else jvm.System.getProperty
        values = [
            in_jvm(_STRICT),
            self._options().get(for_spark),
            in_jvm(for_spark),
            _submitted_for_connect().get(for_spark),
            os.environ.get("FERROBLAS_STRICT"),
        ]
        words = (str(value).strip().lower() for value in values if value is not None)
        return next(filter(None, words), "") in _ON


def _submitted_for_connect() -> dict[str, str]:
    """`spark-submit --remote` hands its settings to the script in these variables."""
    settings: dict[str, str] = {}
    for part in range(int(os.environ.get("PYSPARK_REMOTE_INIT_CONF_LEN", "0"))):
        settings.update(json.loads(os.environ[f"PYSPARK_REMOTE_INIT_CONF_{part}"]))
    return settings
