package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import java.nio.file.Files
import java.nio.file.Path
import java.util.function.Function

/**
 * Stands up other machines on an x86-64 Debian, with neither containers nor root. Each JVM is a
 * folder whose bin/java can also be run by hand.
 */
@CompileStatic
class OtherMachines {
    private final Tools tools
    private final File folder
    private final File glibcNames

    /** `glibcNames` is the C source of the symbols that glibc has and musl lacks. */
    OtherMachines(Tools tools, File folder, File glibcNames) {
        this.tools = tools
        this.folder = folder
        this.glibcNames = glibcNames
    }

    /** The words that run an aarch64 program. */
    List<?> aarch64() {
        [qemu('aarch64'), '-L', aarch64Root()]
    }

    /** The words that run a program on the last Intel CPU that had no AVX. */
    List<?> withoutAvx() {
        [qemu('x86_64'), '-cpu', 'Westmere']
    }

    File aarch64Jvm() {
        jvm('aarch64') { [aarch64(), new File(aarch64Root(), 'usr/lib/jvm/java-17-openjdk-arm64/bin/java')] }
    }

    File jvmWithoutAvx() {
        jvm('without-avx') { [withoutAvx(), new File(java8(), 'bin/java')] }
    }

    File oldGlibcJvm() {
        File sysroot = tools.conda("glibc-${Platforms.OLDEST_GLIBC}", "sysroot_linux-64=${Platforms.OLDEST_GLIBC}")
        File libraries = new File(sysroot, 'x86_64-conda-linux-gnu/sysroot/lib64')
        jvm('old-glibc') { File home ->
            [adopt(home, new File(libraries, 'ld-linux-x86-64.so.2')), '--library-path', libraries, "${java8()}/bin/java"]
        }
    }

    /** Neither Debian nor conda-forge has a JVM built for musl, so this runs one built for glibc. */
    File muslJvm() {
        File musl = tools.cached('musl') { Tools.unpackDebian(it, ['musl']) }
        jvm('musl') { File home ->
            File loader = adopt(home, new File(musl, 'lib/x86_64-linux-musl/libc.so'), 'ld-musl-x86_64.so.1')
            // The JVM's libraries need glibc's loader by name, and musl's finds itself under any.
            Files.createSymbolicLink(new File(home, 'bin/ld-linux-x86-64.so.2').toPath(), loader.toPath())
            File names = new File(home, 'glibc-names.so')
            Tools.run(['cc', '-shared', '-fPIC', '-nostdlib', '-fno-builtin', '-Wall', '-Werror', '-o', names, glibcNames])
            // musl knows a library by its file, not its soname, so each must be on the path.
            List<File> path = ['bin', 'lib/amd64', 'lib/amd64/server', 'lib/amd64/jli'].collect { new File(home, it) }
            [loader, '--library-path', path.join(':'), '--preload', names, "${java8()}/bin/java"]
        }
    }

    /** A Java home whose `bin/java` starts with the words that `prepare` returns. */
    private File jvm(String name, Function<File, List<?>> prepare) {
        File home = new File(folder, name)
        // Not deleteDir, which would follow the links.
        Tools.run(['rm', '-rf', home])
        File java = new File(home, 'bin/java')
        java.parentFile.mkdirs()
        java.text = "#!/bin/sh\nexec ${prepare.apply(home).flatten().collect { "'${it}'" }.join(' ')} \"\$@\"\n"
        java.setExecutable(true)
        home
    }

    /** Java seeks its runtime beside the process's program, which here is the loader; so copy that in. */
    private File adopt(File home, File loader, String name = loader.name) {
        Files.createSymbolicLink(new File(home, 'lib').toPath(), new File(java8(), 'lib').toPath())
        File copy = Files.copy(loader.toPath(), new File(home, "bin/${name}").toPath()).toFile()
        copy.setExecutable(true)
        copy
    }

    /** conda-forge's, never an installed one: it needs nothing but an old glibc. */
    private File java8() {
        new File(tools.conda('jdk8', 'openjdk=8'), 'jre')
    }

    private File qemu(String cpu) {
        new File(tools.cached('qemu') { Tools.unpackDebian(it, ['qemu-user-static']) }, "usr/bin/qemu-${cpu}-static")
    }

    private File aarch64Root() {
        tools.cached('debian-arm64') { File root ->
            Tools.unpackDebian(root, ['openjdk-17-jre-headless', 'libc6', 'libgcc-s1', 'libstdc++6', 'zlib1g'], 'arm64')
            // Debian links the JVM's settings to /etc, which would be this machine's.
            Files.walk(root.toPath()).toList().findAll { Files.isSymbolicLink(it) }.each { Path link ->
                Path target = Files.readSymbolicLink(link)
                if (target.absolute) {
                    Files.delete(link)
                    Files.createSymbolicLink(link, link.parent.relativize(new File(root, "${target}").toPath()))
                }
            }
        }
    }
}
