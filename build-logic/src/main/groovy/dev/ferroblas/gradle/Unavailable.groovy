package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.GradleException

/** A tool that this machine cannot have; the message says why. */
@CompileStatic
class Unavailable extends GradleException {
    Unavailable(String reason) {
        super(reason)
    }
}
