package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.Project
import org.gradle.api.artifacts.Dependency
import org.gradle.api.file.FileCollection
import org.gradle.api.tasks.JavaExec

/** Compiles Scala with scalac alone: Gradle's Scala plugin would fetch and build an incremental compiler. */
@CompileStatic
class Breeze {
    private static final String SCALA = '2.13.18'

    /** Compiles a file against a version of Breeze, and returns the class path that runs it. */
    static FileCollection program(Project project, File source, String version, FileCollection others) {
        FileCollection libraries =
            jars(project, "org.scalanlp:breeze_2.13:${version}", "org.scala-lang:scala-reflect:${SCALA}") + others
        File classes = project.layout.buildDirectory.dir("classes/breeze-${version}").get().asFile
        project.files(project.tasks.register("compileBreeze${version.replace('.', '')}", JavaExec) { JavaExec task ->
            task.inputs.files libraries, source
            task.outputs.dir classes
            task.classpath jars(project, "org.scala-lang:scala-compiler:${SCALA}")
            task.mainClass.set 'scala.tools.nsc.Main'
            task.jvmArgs '-XX:TieredStopAtLevel=1'
            task.doFirst { task.args '-Xlint', '-Werror', '-cp', libraries.asPath, '-d', classes, source }
        }) + libraries
    }

    private static FileCollection jars(Project project, String... modules) {
        project.configurations.detachedConfiguration(modules.collect { project.dependencies.create(it) } as Dependency[])
    }
}
