package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.tasks.Exec

/**
 * Lets cargo build for other platforms. zig links for any CPU and C library, and brings the stubs
 * of every glibc version, so no cross compiler or sysroot need be installed.
 */
@CompileStatic
class Cross {
    private static final String ZIG = '0.17.1'
    private static final String CARGO_ZIGBUILD = '0.24.1'

    private final Tools tools

    Cross(Tools tools) {
        this.tools = tools
    }

    /** Asks rustup for the standard libraries that the toolchain lacks. */
    static void addRustTargets(Collection<String> targets) {
        Collection<String> lacking = targets.findAll {
            !new File(Tools.run(['rustc', '--print', 'target-libdir', '--target', it]).trim()).directory
        }
        if (lacking) {
            println "Adding ${lacking.join(', ')} with rustup"
            Tools.run(['rustup', 'target', 'add', lacking])
        }
    }

    /** Makes a task run cargo-zigbuild's `zigbuild` or `test` for these Rust targets. */
    void cargo(Exec task, String command, Collection<String> targets) {
        task.args command, '--release'
        targets.each { task.args "--target=${it}${it.endsWith('linux-gnu') ? ".${Platforms.OLDEST_GLIBC}" : ''}" }
        task.doFirst {
            addRustTargets(targets)
            task.executable new File(installed(), 'bin/cargo-zigbuild')
            task.environment 'CARGO_ZIGBUILD_ZIG_PATH', zig()
        }
    }

    File zig() {
        new File(installed(), 'ziglang/zig')
    }

    private File installed() {
        tools.pip("zig-${ZIG}", "ziglang==${ZIG}", "cargo-zigbuild==${CARGO_ZIGBUILD}")
    }
}
