package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.Project
import org.gradle.api.Task
import org.gradle.api.logging.StandardOutputListener
import org.gradle.api.services.BuildService
import org.gradle.api.services.BuildServiceParameters
import org.gradle.api.tasks.testing.TestDescriptor
import org.gradle.api.tasks.testing.TestResult

/** Adds up the Rust, Java and Python tests of one run. Any other task that fails or lacks its tool counts as one. */
@CompileStatic
abstract class TestTally implements BuildService<BuildServiceParameters.None> {
    private long passed
    private long failed
    private long skipped
    private final Set<Task> withFailedTests = []
    private final List<String> failures = []
    private final List<String> skips = []
    private final Map<Task, StringBuffer> cargoOutputs = [:]
    private final Map<Task, StringBuffer> pytestOutputs = [:]

    static TestTally of(Project project) {
        project.gradle.sharedServices.registerIfAbsent('testTally', TestTally).get()
    }

    void watchCargo(Task task) {
        cargoOutputs[task] = capture(task)
    }

    void watchPytest(Task task) {
        pytestOutputs[task] = capture(task)
    }

    synchronized void noteSkippedTask(Task task, String reason) {
        skipped++
        skips << "${task.path}: ${reason}".toString()
    }

    synchronized void noteJavaTest(TestDescriptor test, TestResult result) {
        if (result.resultType == TestResult.ResultType.FAILURE) {
            failures << "${test.className} > ${test.displayName}: ${result.exception.toString().take(300)}".toString()
        } else if (result.resultType == TestResult.ResultType.SKIPPED) {
            // Gradle has no reason for a test that is skipped with its class.
            String reason = result.assumptionFailure?.details?.message ?: 'it or its class is disabled'
            skips << "${test.className} > ${test.name}: ${reason - 'Assumption failed: '}".toString()
        }
    }

    synchronized void noteTotals(Task task, long passes, long failings, long omissions) {
        passed += passes
        failed += failings
        skipped += omissions
        if (failings > 0) {
            withFailedTests << task
        }
    }

    /** Each skip with its reason, the first failures, and the totals. Call it once, after the tests. */
    String summary(Collection<Task> run) {
        cargoOutputs.each { task, output -> readCargo(task, output.toString()) }
        pytestOutputs.each { task, output -> readPytest(task, output.toString()) }
        Collection<Task> failedTasks = run.findAll { it.state.failure && !(it in withFailedTests) }
        failed += failedTasks.size()
        failures.addAll(failedTasks*.path)

        List<String> lines = skips.collect { 'SKIPPED ' + it.replaceAll(/\s+/, ' ').take(300) }
        lines.addAll(failures.take(10).collect { 'FAILED ' + it })
        lines << "${passed} passed, ${failed} failed, ${skipped} skipped\n".toString()
        lines.join('\n')
    }

    private void readCargo(Task task, String output) {
        output.eachMatch(/(\d+) passed; (\d+) failed; (\d+) ignored/) { List<String> line ->
            noteTotals(task, line[1] as long, line[2] as long, line[3] as long)
        }
        failures.addAll(output.findAll(/(?<=test )\S+(?= \.\.\. FAILED)/))
        output.eachMatch(/test (\S+) \.\.\. ignored,? ?(.*)/) { List<String> line -> skips << line[1] + ': ' + line[2] }
        // A Rust test cannot skip itself: it prints such a line and returns, and cargo counts it as passed.
        List<String> returnedEarly = output.findAll(/(?<=SKIPPED )\S+: .*/).unique()
        passed -= returnedEarly.size()
        skipped += returnedEarly.size()
        skips.addAll(returnedEarly)
    }

    private void readPytest(Task task, String output) {
        Closure<List<String>> testsThat = { String outcome -> output.findAll(/(?m)^\S+::.+?(?= (${outcome})\b)/) }
        List<String> failing = testsThat('FAILED|ERROR')
        noteTotals(task, testsThat('PASSED').size(), failing.size(), testsThat('SKIPPED').size())
        failures.addAll(failing)
        output.eachMatch(/(?m)^SKIPPED \[\d+] (.+)/) { List<String> line -> skips << line[1] }
    }

    private static StringBuffer capture(Task task) {
        StringBuffer output = new StringBuffer()
        task.logging.addStandardOutputListener({ CharSequence text -> output.append(text) } as StandardOutputListener)
        output
    }
}
