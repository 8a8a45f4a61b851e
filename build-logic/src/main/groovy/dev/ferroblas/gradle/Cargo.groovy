package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.provider.ProviderFactory

/** How cargo is called. Building and linting share these arguments, so that no dependency is compiled twice. */
@CompileStatic
class Cargo {
    final boolean withoutGpu

    Cargo(ProviderFactory providers) {
        withoutGpu = providers.gradleProperty('withoutGpu').present
    }

    List<String> getFeatures() {
        withoutGpu ? ['--no-default-features'] : []
    }

    List<String> getWorkspace() {
        List<String> leftOut = withoutGpu ? ['gpu', 'gpu-check', 'standins'] : []
        ['--workspace'] + features + leftOut.collect { '--exclude=ferroblas-' + it }
    }
}
