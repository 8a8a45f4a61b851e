package dev.ferroblas.register;

import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;

/**
 * Registers ferroblas when Hadoop lists its credential providers, which every Spark JVM does while
 * it starts. Spark 3.1 and 3.2 need this, as they have no Log4j 2. It provides nothing and reads
 * nothing.
 */
public final class HadoopTrigger extends CredentialProviderFactory {
  static {
    Registration.installSilently();
  }

  /** Null tells Hadoop to ask the next factory. */
  @Override
  public CredentialProvider createProvider(URI providerName, Configuration conf) {
    return null;
  }
}
