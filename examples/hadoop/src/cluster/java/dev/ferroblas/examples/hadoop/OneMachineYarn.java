package dev.ferroblas.examples.hadoop;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.util.RunJar;

/**
 * Does what {@code hadoop jar} does, on a YARN cluster that it starts in the working directory.
 *
 * <p>The daemons run in this JVM, and each task in a container with a JVM of its own. Containers
 * inherit this class path, so with only Hadoop on it they get ferroblas from the job's jar alone.
 */
public final class OneMachineYarn {
  private OneMachineYarn() {}

  /** Takes the job's jar, then the job's arguments. */
  public static void main(String[] args) throws Throwable {
    Logger.getLogger("").setLevel(Level.SEVERE); // the web servers log here, not through Log4j
    Path work = Paths.get("").toAbsolutePath();
    System.setProperty("test.build.data", work.resolve("data").toString());
    try (MiniMRYarnCluster cluster = new MiniMRYarnCluster("yarn")) {
      cluster.init(configuration(work));
      cluster.start();
      Path site = work.resolve("cluster.xml");
      try (OutputStream out = Files.newOutputStream(site)) {
        cluster.getConfig().writeXml(out);
      }
      List<String> command = new ArrayList<>(Arrays.asList(args));
      command.addAll(1, Arrays.asList("-conf", site.toString()));
      new RunJar().run(command.toArray(new String[0]));
    }
  }

  private static Configuration configuration(Path work) throws IOException {
    Properties settings = new Properties();
    try (InputStream in =
        OneMachineYarn.class.getResourceAsStream("/one-machine-yarn.properties")) {
      settings.load(in);
    }
    Configuration conf = new Configuration();
    settings.stringPropertyNames().forEach(key -> conf.set(key, settings.getProperty(key)));
    conf.set("hadoop.tmp.dir", work.resolve("tmp").toString());
    // Containers would otherwise take JAVA_HOME from the environment, where it may be unset.
    String javaHome = System.getProperty("java.home");
    conf.set("yarn.app.mapreduce.am.env.JAVA_HOME", javaHome);
    conf.set("mapreduce.admin.user.env.JAVA_HOME", javaHome);
    return conf;
  }
}
