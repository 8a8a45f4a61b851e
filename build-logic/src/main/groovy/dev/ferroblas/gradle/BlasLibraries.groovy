package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import java.nio.file.Files
import java.nio.file.StandardCopyOption

/** The BLAS libraries that the jar bundles, and that tests and benchmarks load beside it. */
@CompileStatic
class BlasLibraries {
    /** The platforms that OpenBLAS is bundled for, each with pip's name for it. */
    static final Map<String, String> WHEEL_TAGS = [
        'linux-x86_64'      : 'manylinux_2_28_x86_64',
        'linux-aarch64'     : 'manylinux_2_28_aarch64',
        'linux-x86_64-musl' : 'musllinux_1_2_x86_64',
        'linux-aarch64-musl': 'musllinux_1_2_aarch64',
        'macos-x86_64'      : 'macosx_11_0_x86_64',
        'macos-aarch64'     : 'macosx_11_0_arm64',
        'windows-x86_64'    : 'win_amd64',
    ]

    private static final String SONAME = /lib\w+\.so\.\d+/

    /** pip's requirement for the bundled OpenBLAS, which is SciPy's build. */
    final File requirement

    private final Tools tools

    BlasLibraries(Tools tools, File requirement) {
        this.tools = tools
        this.requirement = requirement
    }

    /** The version of SciPy's wheel, which begins with that of OpenBLAS. */
    String getBundledVersion() {
        requirement.text.find(/(?<===)\S+/)
    }

    /** The bundled release with plain symbols: netlib cannot call SciPy's, which have a prefix. */
    File openBlas() {
        String release = bundledVersion.find(/\d+\.\d+\.\d+/)
        new File(tools.conda('openblas', "openblas=${release}"), 'lib/libopenblas.so.0')
    }

    File mkl() {
        new File(tools.conda('mkl', 'mkl'), 'lib/libmkl_rt.so')
    }

    File blis() {
        new File(tools.conda('blis', 'blis'), 'lib/libblis.so')
    }

    File referenceLapack() {
        new File(debian('reference', 'libblas3', 'liblapack3'), 'liblapack.so.3')
    }

    /** A folder with LAPACK's own test programs, their input files and the libraries that they need. */
    File testPrograms() {
        List<String> packages = ['libblas-test', 'liblapack-test', 'libtmglib3', 'libblas3', 'liblapack3']
        extract('lapack-tests', packages, /${SONAME}|x(blat|lintst|eigtst)\w+|\w+\.in/)
    }

    /**
     * A folder with the shared libraries of these Debian packages and the Fortran runtime, each
     * under its soname. Nothing is installed, so the system's own BLAS stays as it is.
     */
    File debian(String name, String... packages) {
        extract(name, packages.toList(), SONAME)
    }

    private File extract(String name, List<String> packages, String wanted) {
        List<String> fortran = System.getProperty('os.arch') == 'amd64' ? ['libgfortran5', 'libquadmath0'] : ['libgfortran5']
        tools.cached(name) { File target ->
            File work = new File(target, 'work')
            Tools.unpackDebian(work, packages + fortran)
            new File(work, 'usr/lib').eachFileRecurse {
                if (it.name ==~ wanted) {
                    Files.copy(it.toPath(), new File(target, it.name).toPath(), StandardCopyOption.REPLACE_EXISTING)
                }
            }
            work.deleteDir()
        }
    }
}
