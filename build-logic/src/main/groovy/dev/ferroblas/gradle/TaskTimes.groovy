package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.services.BuildService
import org.gradle.api.services.BuildServiceParameters
import org.gradle.tooling.events.FinishEvent
import org.gradle.tooling.events.OperationCompletionListener

/** How long each task of one run has taken. */
@CompileStatic
abstract class TaskTimes implements BuildService<BuildServiceParameters.None>, OperationCompletionListener {
    private static final int SHOWN = 10

    private final Map<String, Long> millis = [:]

    @Override
    synchronized void onFinish(FinishEvent event) {
        millis[event.descriptor.name] = event.result.endTime - event.result.startTime
    }

    synchronized String slowest() {
        List<String> paths = millis.keySet().toSorted { String path -> -millis[path] }.take(SHOWN)
        'The slowest tasks, some of which ran at the same time:\n' +
            paths.collect { String.format('%6d s  %s%n', Math.round(millis[it] / 1000d), it) }.join('')
    }
}
