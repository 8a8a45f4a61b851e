package dev.ferroblas.f2j;

import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.ferroblas.load.Streams;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the corrections do is tested in tests/core; here, that each finds its place. */
class ErrataTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Dhgeqz", "Shgeqz", "Dtgex2", "Dtgsy2", "Dtgsen", "Stgsen", "Dsptrf", "Ssptrf", "Dlasyf",
        "Slasyf"
      })
  void eachAppliesToTheF2jThatNetlibShips(String name) throws IOException {
    byte[] original = classFile(name);
    assertNotSame(original, Errata.correct(name, original));
  }

  @Test
  void aClassWithOtherCodeIsKept() throws IOException {
    byte[] other = classFile("Dlaswp");
    assertSame(other, Errata.correct("Dhgeqz", other));
  }

  private static byte[] classFile(String name) throws IOException {
    try (InputStream bytes =
        ErrataTest.class.getResourceAsStream("/org/netlib/lapack/" + name + ".class")) {
      return Streams.readAll(bytes);
    }
  }
}
