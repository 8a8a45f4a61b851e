"""The parts of the package that need no JVM."""

import pytest

import ferroblas


def test_a_status_is_a_table_whose_text_stays_text():
    api = ferroblas.Part("BLAS", False, "<late>", "a & b")
    jvms = [ferroblas.Jvm(name, apis=[api]) for name in ("driver", "12")]
    status = ferroblas.Status(jvms, [])
    assert not status.served
    assert str(status).splitlines() == [
        "JVM     Backend  Version  netlib APIs  MLlib loops  In use",
        "driver  off      -        0 of 1       -            -",
        "12      off      -        0 of 1       -            -",
        "driver, 12: not serving BLAS: <late>. Remedy: a & b.",
    ]
    assert "<td>12</td><td>off</td>" in status._repr_html_()
    assert "&lt;late&gt;. Remedy: a &amp; b." in status._repr_html_()


def test_enable_wants_a_builder():
    with pytest.raises(TypeError, match="not a str"):
        ferroblas.enable("local")


def test_a_builder_that_cannot_be_changed_gives_its_session():
    class Frozen:
        __slots__ = ()

        def getOrCreate(self):
            return "its session"

    with pytest.warns(RuntimeWarning, match="read-only") as said:
        assert ferroblas.enable(Frozen()).getOrCreate() == "its session"
    assert len(said) == 1
