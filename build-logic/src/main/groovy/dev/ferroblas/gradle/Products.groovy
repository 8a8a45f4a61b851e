package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.Project
import org.gradle.api.file.FileCollection

/** What the build makes that other projects use. Depending on one of these runs the task that makes it. */
@CompileStatic
class Products {
    /** A folder that holds the generator and the libraries, built elsewhere; or null. */
    final String prebuilt = System.getenv('FERROBLAS_PREBUILT')

    private final Project project
    private final Platforms platforms

    Products(Project project, Platforms platforms) {
        this.project = project
        this.platforms = platforms
    }

    FileCollection getJar() {
        madeBy(':java:jar', 'build/libs/ferroblas.jar')
    }

    FileCollection getSlimJar() {
        madeBy(':java:slimJar', 'build/libs/ferroblas-slim.jar')
    }

    FileCollection getWheelFolder() {
        madeBy(':wheel', 'build/wheel')
    }

    FileCollection getGeneratedJava() {
        madeBy(':generateJava', 'build/generated/java')
    }

    /** The spec as JSON, for the tests. */
    FileCollection getModel() {
        madeBy(':generateModel', 'build/generated/model.json')
    }

    /** OpenBLAS and its licence, laid out as in the jar. */
    FileCollection getOpenBlas() {
        madeBy(':openblas', 'build/openblas')
    }

    FileCollection getCrateLicences() {
        madeBy(':crateLicences', 'build/licenses/rust-crates.txt')
    }

    /** A folder in which the stand-in has the names of NVIDIA's libraries. */
    FileCollection getStandIns() {
        madeBy(':layOutStandIns', 'build/standins')
    }

    /** Where `publish` writes to. */
    File getMavenFolder() {
        inRoot(project.providers.gradleProperty('repository').getOrElse('build/repository'))
    }

    FileCollection getGenerator() {
        hostBinary("ferroblas-codegen${Tools.WINDOWS ? '.exe' : ''}")
    }

    /** As cargo builds it, without the OpenBLAS that pack.sh appends. */
    FileCollection getBareGpuCheck() {
        hostBinary('gpu-check')
    }

    /** A shared library of the Rust workspace, built for this machine. */
    FileCollection hostLibrary(String stem) {
        hostBinary(System.mapLibraryName(stem))
    }

    /** Our shared library for each platform in the jars. */
    Map<String, FileCollection> getLibraries() {
        platforms.inJars.collectEntries { String platform ->
            String target = platforms.crossTargets[platform]
            String name = platform.startsWith('windows') ? 'ferroblas.dll' : 'libferroblas.so'
            [platform, target ? madeBy(':cargoCrossBuild', "${cargoOutput}/${target}/release/${name}") : hostLibrary('ferroblas')]
        }
    }

    private FileCollection hostBinary(String name) {
        madeBy(':cargoBuild', "${prebuilt ?: cargoOutput + '/release'}/${name}")
    }

    private static String getCargoOutput() {
        System.getenv('CARGO_TARGET_DIR') ?: 'target'
    }

    private FileCollection madeBy(String task, String path) {
        project.files(inRoot(path)).builtBy(task)
    }

    private File inRoot(String path) {
        project.layout.settingsDirectory.file(path).asFile
    }
}
