package dev.ferroblas.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The crash and hang tests are only as good as the helper's eye for a bad ending. */
class ChildJvmTest {
  public static void main(String[] args) throws InterruptedException {
    if (args[0].equals("exit")) {
      System.exit(0);
    } else if (args[0].equals("hang")) {
      Thread.sleep(Long.MAX_VALUE);
    }
    System.out.println(System.getProperty("colour") + " " + System.getenv("SHAPE"));
  }

  @Test
  void passesPropertiesAndEnvironment() {
    ChildJvm child = ChildJvm.of(ChildJvmTest.class, "print");
    assertEquals("red square", child.property("colour", "red").env("SHAPE", "square").run().trim());
  }

  @Test
  void anEarlyExitWithStatusZeroFails() {
    assertThrows(AssertionError.class, ChildJvm.of(ChildJvmTest.class, "exit")::run);
  }

  @Test
  void aHangIsEnded() {
    ChildJvm child = ChildJvm.of(ChildJvmTest.class, "hang").limit(Duration.ofMillis(300));
    assertTrue(child.attempt().timedOut);
  }
}
