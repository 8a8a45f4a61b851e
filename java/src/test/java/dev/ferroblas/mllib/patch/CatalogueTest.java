package dev.ferroblas.mllib.patch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stops the build, held against the Spark on the class path. */
class CatalogueTest {
  private static final String MATRIX = "mllib.linalg.distributed.RowMatrix";
  private static final String PCA = "ml.feature.PCA";

  private final SparkCode spark = new SparkCode(CatalogueTest.class.getClassLoader());

  /** Right in every way. */
  @Replaces(name = "sound", estimators = PCA)
  static final class Sound {
    @Around(type = MATRIX, method = "numCols")
    static long columns(MethodHandle original, Object matrix) {
      return 0;
    }
  }

  /** Wrong in five ways. */
  @Replaces(name = "faulty", estimators = "ml.feature.Tokeniser")
  @ReliesOn(type = MATRIX, methods = "numRowz")
  static final class Faulty {
    @Around(type = MATRIX, method = "numColz")
    static long misspelt(MethodHandle original, Object matrix) {
      return 0;
    }

    @Around(type = MATRIX, method = "numCols")
    static int narrow(MethodHandle original, Object matrix) {
      return 0;
    }

    @Around(type = MATRIX, method = "numRows")
    static long stranger(MethodHandle original, String matrix) {
      return 0;
    }
  }

  @Test
  void aHookedMethodIsFingerprinted() throws Exception {
    Catalogue catalogue = catalogue(Sound.class);
    assertEquals(Collections.emptyList(), check().faults(catalogue));
    assertTrue(
        spark
            .fingerprint(catalogue.named("sound"))
            .has("org/apache/spark/mllib/linalg/distributed/RowMatrix.numCols"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "no place that fits faulty.misspelt",
        "no place that fits faulty.narrow",
        "cannot take its receiver",
        "RowMatrix.numRowz",
        "feature/Tokeniser"
      })
  void eachMistakeIsNamed(String fault) throws Exception {
    String faults = check().faults(catalogue(Faulty.class)).toString();
    assertTrue(faults.contains(fault), faults);
  }

  @Test
  void aRepeatedNameIsRefusedAsSuch() {
    Exception refusal =
        assertThrows(IllegalArgumentException.class, () -> catalogue(Sound.class, Sound.class));
    assertEquals("two replacements are named sound", refusal.getMessage());
  }

  @Test
  void sharedCodeBringsItsReliancesAndItsNeedOfKernels() {
    Replacement gramian = Catalogue.ours().named("gramian");
    assertTrue(gramian.reliesOn.get("org/apache/spark/rdd/RDD").contains("treeAggregate"));
    assertTrue(gramian.needsKernels);
    assertFalse(Catalogue.ours().named("blocking").needsKernels);
  }

  private SiteCheck check() {
    return new SiteCheck(Collections.singletonList(spark));
  }

  private Catalogue catalogue(Class<?>... hooks) throws IOException, ClassNotFoundException {
    return new Catalogue(check().inOrderOfDefinition(new Annotations(Arrays.asList(hooks))));
  }
}
