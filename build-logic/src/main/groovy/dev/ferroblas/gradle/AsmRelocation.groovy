package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.objectweb.asm.commons.Remapper

/** Moves ASM's classes into a package of ours. */
@CompileStatic
class AsmRelocation extends Remapper {
    @Override
    String map(String name) {
        name.replace('org/objectweb/asm/', 'dev/ferroblas/bytecode/asm/')
    }
}
