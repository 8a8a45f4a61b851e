package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.tasks.Exec

/** Runs the Python that draws the benchmarks' pictures. */
@CompileStatic
class Charts {
    private final Tools tools
    private final File script

    Charts(Tools tools, File script) {
        this.tools = tools
        this.script = script
    }

    File matplotlib() {
        tools.pip('matplotlib-3.10.7', 'matplotlib==3.10.7', 'numpy==2.2.6')
    }

    /** Makes the task draw a picture beside each CSV file that it knows in this folder. */
    void draw(Exec task, Object folder) {
        python(task, script.path, folder)
    }

    void python(Exec task, Object... arguments) {
        task.commandLine('python3', '-B')
        task.args(arguments)
        task.doFirst { task.environment('PYTHONPATH', matplotlib()) }
    }
}
