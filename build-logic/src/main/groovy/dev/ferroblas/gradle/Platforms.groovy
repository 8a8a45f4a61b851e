package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.provider.ProviderFactory

/**
 * The platforms that this build puts into the jars: this machine's, and with -PallPlatforms those
 * of a release. Their names are the ones that dev.ferroblas.load.Platform works out at run time.
 */
@CompileStatic
class Platforms {
    /** That of CentOS 7, and the oldest that Rust supports. */
    static final String OLDEST_GLIBC = '2.17'

    /** The platforms of a release, each with Rust's name for it. */
    static final Map<String, String> RELEASE_TARGETS = [
        'linux-x86_64'     : 'x86_64-unknown-linux-gnu',
        'linux-aarch64'    : 'aarch64-unknown-linux-gnu',
        'linux-x86_64-musl': 'x86_64-unknown-linux-musl',
    ]

    /** Rust's names for the platforms that a release builds on machines of their own. */
    static final List<String> NATIVELY_BUILT_TARGETS = ['aarch64-apple-darwin', 'x86_64-pc-windows-msvc']

    final String host = hostName()

    /** In a release the host's own platform is cross-built too, or it would need the host's glibc. */
    final Map<String, String> crossTargets = [:]

    Platforms(ProviderFactory providers) {
        if (providers.gradleProperty('allPlatforms').present) {
            crossTargets.putAll(RELEASE_TARGETS)
        }
        if (providers.gradleProperty('withWindows').present) {
            crossTargets['windows-x86_64'] = 'x86_64-pc-windows-gnu'
        }
    }

    List<String> getInJars() {
        ([host] + crossTargets.keySet()).unique()
    }

    private static String hostName() {
        String osName = System.getProperty('os.name').toLowerCase(Locale.ROOT)
        String os = ['mac': 'macos', 'windows': 'windows'].find { osName.startsWith(it.key) }?.value ?: osName
        String cpu = System.getProperty('os.arch').replace('amd64', 'x86_64')
        // A glibc host may have musl installed beside it, so ask what this JVM runs on.
        boolean musl = os == 'linux' && new File('/proc/self/maps').text.contains('/ld-musl-')
        "${os}-${cpu}${musl ? '-musl' : ''}"
    }
}
