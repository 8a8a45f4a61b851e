package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.Task
import org.gradle.api.file.FileCollection
import org.gradle.process.JavaForkOptions

/** Fetches Spark distributions, and hands them to tasks that use the examples' SparkRun. */
@CompileStatic
class Sparks {
    static final String NEWEST = '4.3.0'

    /** The last release of Spark 3, which is tested and timed beside the newest. */
    static final String NEWEST_3 = '3.5.10'

    /** Each Spark with the newest JDK among 8 and 17 that it supports. */
    static final Map<String, Integer> JDKS = ['3.1.3': 8, '3.2.4': 8, '3.3.4': 17, (NEWEST_3): 17, '4.0.5': 17, (NEWEST): 17]

    /** Earlier patch releases, each with some loop in a form that none of those has. */
    static final Map<String, Integer> VARIANTS = ['3.2.1': 8, '4.0.1': 17, '4.1.0': 17]

    private final Tools tools
    private final FileCollection ferroblas

    Sparks(Tools tools, FileCollection ferroblas) {
        this.tools = tools
        this.ferroblas = ferroblas
    }

    /** PyPI's pyspark holds a whole distribution, whose jars care for no Python version. */
    File home(String version) {
        new File(tools.pip("pyspark-${version}", '--no-deps', '--ignore-requires-python', "pyspark==${version}"), 'pyspark')
    }

    File numpy() {
        tools.pip('numpy-2.2.6', 'numpy==2.2.6')
    }

    /** The newest Spark runs on any JDK that can run the build, so the demo fetches none. */
    File jdk(String version) {
        version == NEWEST ? new File(System.getProperty('java.home')) : tools.jdk((JDKS + VARIANTS)[version] ?: 17)
    }

    /** `application` is the one jar that spark-submit runs. */
    void offer(Task task, FileCollection application, Collection<String> versions) {
        JavaForkOptions jvm = task as JavaForkOptions
        task.dependsOn ferroblas, application
        jvm.systemProperty 'examples.ferroblas', ferroblas.asPath
        jvm.systemProperty 'examples.work', task.project.layout.buildDirectory.dir("runs/${task.name}").get()
        Tools.offer(task, 'examples.application') { application.singleFile }
        versions.each { String version ->
            Tools.offer(task, "examples.spark.${version}") { home(version) }
            Tools.offer(task, "examples.jdk.${version}") { jdk(version) }
        }
    }
}
