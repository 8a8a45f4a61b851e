package dev.ferroblas.register;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;

/**
 * Registers ferroblas when Hadoop lists its credential providers, which every JVM of Spark 3.1 and
 * 3.2 does while it starts. They need this, as they have no Log4j 2.
 *
 * <p>An assembled jar may keep our service file in place of Hadoop's. This class then passes
 * requests on to the factories that Hadoop's would have named. Our file cannot name them: Hadoop
 * fails on a name that its version lacks.
 */
public final class HadoopTrigger extends CredentialProviderFactory {
  private static final String[] HADOOPS_PROVIDERS = {
    "JavaKeyStore", "LocalJavaKeyStore", "BouncyCastleFipsKeyStore", "LocalBouncyCastleFipsKeyStore"
  };

  static {
    Registration.installSilently();
  }

  /** Null tells Hadoop to ask the next factory. */
  @Override
  public CredentialProvider createProvider(URI providerName, Configuration conf)
      throws IOException {
    for (CredentialProviderFactory factory : displacedFactories()) {
      CredentialProvider provider = factory.createProvider(providerName, conf);
      if (provider != null) {
        return provider;
      }
    }
    return null;
  }

  private static List<CredentialProviderFactory> displacedFactories() throws IOException {
    List<String> names = new ArrayList<>(Arrays.asList(HADOOPS_PROVIDERS));
    names.replaceAll(name -> "org.apache.hadoop.security.alias." + name + "Provider$Factory");
    ClassLoader hadoop = CredentialProviderFactory.class.getClassLoader();
    for (Object listed : ServiceLoader.load(CredentialProviderFactory.class, hadoop)) {
      names.remove(listed.getClass().getName());
    }
    List<CredentialProviderFactory> factories = new ArrayList<>();
    for (String name : names) {
      try {
        factories.add(
            (CredentialProviderFactory)
                Class.forName(name, true, hadoop).getConstructor().newInstance());
      } catch (ClassNotFoundException notInThisVersion) {
        continue;
      } catch (ReflectiveOperationException e) {
        throw new IOException("cannot create " + name, e);
      }
    }
    return factories;
  }
}
