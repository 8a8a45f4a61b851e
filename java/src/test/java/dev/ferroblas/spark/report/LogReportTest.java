package dev.ferroblas.spark.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.load.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Reads a log that Spark 4.3 wrote with format 1 of our record, cut down to the events that matter.
 * Users keep such logs, so the sample must never change: a new format gets a sample of its own.
 */
class LogReportTest {
  private final String sample = sample();

  @TempDir Path folder;

  @Test
  void format1IsReadWhole() throws IOException {
    String json = LogReport.of(write("renamed.json", sample.getBytes(UTF_8)), true);
    for (String part :
        new String[] {
          "'application': 'sample', 'seconds': 11.778, 'finished': true",
          "{'name': 'driver', 'version': '0.1.0', 'backend': 'openblas (",
          "'replacements': ['gramian', 'pca', 'summarizer']",
          "{'job': 0, 'name': 'PCA', 'description': '', 'disabled': false, 'wall_seconds': 3.366",
          "'task_seconds': 1.931, 'ferroblas_seconds': 0.023084872",
          "{'gramian': 0.009786615, 'summarizer': 0.001374208}",
          "{'dgesdd (kernel)': 0.009894265, 'daxpy (java)': 0.0013312",
          "['pca: there are fewer than 128 features']",
          "'task_seconds': 1.522, 'ferroblas_seconds': 0.011816399}",
          "{'job': 4, 'name': 'PCAModel transform'"
        }) {
      assertTrue(json.contains(part.replace('\'', '"')), part + " in " + json);
    }
  }

  @Test
  void withoutTheRecordThereIsAnEstimate() throws IOException {
    String stock = sample.replaceAll("(?m)^.*SparkListenerTaskGettingResult.*\n", "");
    String text = LogReport.of(write("stock", stock.getBytes(UTF_8)), false);
    assertTrue(text.matches("(?s).*\nPCA +1 .*estimate.*"), text);
  }

  @Test
  void aRunThatHadTheJarButNoPluginIsNotTakenForStock() throws IOException {
    String stock = sample.replaceAll("(?m)^.*SparkListenerTaskGettingResult.*\n", "");
    String jar =
        "{'Event':'SparkListenerEnvironmentUpdate','Classpath Entries':{'/j/ferroblas.jar':''}}";
    String log = write("jar", (stock + jar.replace('\'', '"')).getBytes(UTF_8));
    assertTrue(LogReport.of(log, false).contains("may have served it already"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "lzf", "snappy", "zstd"})
  void eachCodecIsReadRollingOrNotAndFinishedOrNot(String codec) throws IOException {
    String plain = LogReport.of(write("plain", sample.getBytes(UTF_8)), true);
    assertEquals(plain, LogReport.of(write("app." + codec, packed(codec, sample)), true));

    int middle = sample.indexOf('\n', sample.length() / 2) + 1;
    Files.createDirectory(folder.resolve("eventlog_v2_app"));
    write("eventlog_v2_app/appstatus_app", new byte[0]);
    write("eventlog_v2_app/events_9_app." + codec, packed(codec, sample.substring(0, middle)));
    write("eventlog_v2_app/events_10_app." + codec, packed(codec, sample.substring(middle)));
    for (int part = 1; part < 9; part++) {
      write(
          "eventlog_v2_app/events_" + part + "_app." + codec, packed(codec, sample.split("\n")[0]));
    }
    assertEquals(plain, LogReport.of(folder.resolve("eventlog_v2_app").toString(), true));

    // Long enough for several of any codec's blocks.
    String start = sample.substring(0, middle);
    char[] padding = new char[1 << 20];
    Arrays.fill(padding, ' ');
    byte[] whole =
        packed(
            codec,
            start
                + "{\"Event\":\"Padding\""
                + new String(padding)
                + "}\n"
                + sample.substring(middle));
    String cut = write("app." + codec + ".inprogress", Arrays.copyOf(whole, whole.length - 200));
    String text = LogReport.of(cut, false);
    assertTrue(text.contains("is unfinished") && text.contains("PCA"), text);
  }

  @Test
  void aLogThatEndsInMidLineIsUnfinished() throws IOException {
    String cut = write("cut", sample.substring(0, sample.length() - 10).getBytes(UTF_8));
    assertFalse(LogReport.of(cut, true).contains("\"finished\": true"));
  }

  @Test
  void anythingElseGetsItsCause() throws IOException {
    assertRefused(folder.resolve("absent").toString(), "no such file");
    assertRefused(folder.toString(), "not a rolling log");
    assertRefused(write("empty", new byte[0]), "does not begin with");
    assertRefused(write("new.inprogress", new byte[0]), "still empty");
    assertRefused(write("logs.zip", "PK and so on".getBytes(UTF_8)), "unpack it");
    assertRefused(write("plain.lz4", sample.getBytes(UTF_8)), "cannot be read");
    String damaged = sample.replaceFirst("\"App Name\"", "App Name");
    assertRefused(write("damaged", damaged.getBytes(UTF_8)), "near line 3: Unexpected character");
    String later = sample.replaceAll("(format[^1]{1,9})1", "$12");
    assertRefused(write("later", later.getBytes(UTF_8)), "a newer ferroblas");
  }

  private static void assertRefused(String log, String cause) {
    String message = assertThrows(IOException.class, () -> LogReport.of(log, false)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  private String write(String name, byte[] contents) throws IOException {
    return Files.write(folder.resolve(name), contents).toString();
  }

  private static byte[] packed(String codec, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        CompressionCodec$.MODULE$
            .createCodec(new SparkConf(), codec)
            .compressedOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static String sample() {
    try (InputStream log = LogReportTest.class.getResourceAsStream("format-1.jsonl")) {
      return new String(Streams.readAll(log), UTF_8);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
