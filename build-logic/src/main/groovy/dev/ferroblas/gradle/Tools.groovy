package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import java.util.function.Consumer
import java.util.function.Supplier
import org.gradle.api.GradleException
import org.gradle.api.Task
import org.gradle.process.JavaForkOptions
import org.gradle.process.ProcessForkOptions

/** Fetches what is big and reusable into one folder, and hands it to tasks. */
@CompileStatic
class Tools {
    static final boolean WINDOWS = File.separator == '\\'
    static final List<String> PIP = [WINDOWS ? 'python' : 'python3', '-m', 'pip']

    final File dir

    Tools(File dir) {
        this.dir = dir
    }

    static File onPath(String program) {
        System.getenv('PATH').split(File.pathSeparator)
            .collect { new File(it, WINDOWS ? program + '.exe' : program) }
            .find { it.file && it.canExecute() }
    }

    /** Runs a command, whose words may be in nested lists. Its output is also the message if it fails. */
    static String run(List<?> command, File directory = null) {
        List<String> words = command.flatten()*.toString()
        if (!words[0].contains(File.separator) && !onPath(words[0])) {
            throw new Unavailable("${words[0]} is not installed")
        }
        Process process = new ProcessBuilder(words).directory(directory).redirectErrorStream(true).start()
        process.outputStream.close()
        String output = process.inputStream.text
        if (process.waitFor() != 0) {
            throw new Unavailable("`${words.join(' ')}` failed: ${output.trim()}")
        }
        output
    }

    /** The folder `name`, which `install` creates once, even if several builds ask together. */
    File cached(String name, Consumer<File> install) {
        File folder = new File(dir, name)
        File complete = new File(folder, '.complete')
        dir.mkdirs()
        // A file lock keeps out other processes, but throws if another thread of this one holds it.
        synchronized (folder.path.intern()) {
            new RandomAccessFile(new File(dir, "${name}.lock"), 'rw').withCloseable { lock ->
                lock.channel.lock()
                if (!complete.exists()) {
                    println "Fetching ${name} into ${dir}"
                    folder.deleteDir()
                    install.accept(folder)
                    complete.createNewFile()
                }
            }
        }
        folder
    }

    /** A folder of Python packages. */
    File pip(String name, String... arguments) {
        cached(name) { run([PIP, 'install', '-q', '--no-compile', '--target', it, arguments]) }
    }

    /** The prefix of a conda-forge environment with these packages. */
    File conda(String name, String... packages) {
        cached(name) { run(['micromamba', 'create', '-qy', '-p', it, '-c', 'conda-forge', packages]) }
    }

    /** A program from PATH, else from the conda-forge package of that name. */
    File program(String name) {
        onPath(name) ?: new File(conda(name, name), "bin/${name}")
    }

    /** The home of an installed JDK of this version, else of conda-forge's. */
    File jdk(int version) {
        List<File> homes = [new File(System.getProperty('java.home'))]
        new File('/usr/lib/jvm').listFiles()?.sort()?.each { homes << it }
        new File('/Library/Java/JavaVirtualMachines').listFiles()?.each { homes << new File(it, 'Contents/Home') }
        File installed = homes.find {
            File release = new File(it, 'release')
            release.file && release.text =~ /JAVA_VERSION="(1\.)?${version}[."]/
        }
        installed ?: new File(conda("jdk${version}", "openjdk=${version}"), 'bin/java')
            .canonicalFile.parentFile.parentFile
    }

    /** Unpacks Debian packages under `root`, without those that they depend on. */
    static void unpackDebian(File root, List<String> packages, String architecture = null) {
        File work = new File(root, 'apt')
        new File(work, 'lists/partial').mkdirs()
        List<GString> options = ["Dir::State::Lists=${work}/lists", "Dir::Cache=${work}"]
        if (architecture) {
            options += ["APT::Architecture=${architecture}", "APT::Architectures=${architecture}"]
        }
        List<?> apt = ['apt-get', '-qq', options.collect { ['-o', it] }]
        run([apt, 'update'])
        run([apt, 'download', packages], work)
        work.eachFileMatch(~/.*\.deb/) { run(['dpkg-deb', '-x', it, root]) }
        work.deleteDir()
    }

    /** Lets the build go on without a tool, except under CI, where nobody would see the skip. */
    static void tolerate(GradleException reason) {
        if (!(System.getenv('CI')?.toLowerCase(Locale.ROOT) in [null, '', '0', 'false'])) {
            throw new GradleException("CI is set, so no tool may be missing: ${reason.message}", reason)
        }
    }

    /** Sets a task's program, or skips the task and says why. Call it inside `tasks.register`, which is lazy. */
    static void runWith(Task task, Supplier<File> program) {
        try {
            (task as ProcessForkOptions).executable = program.get().path
        } catch (Unavailable reason) {
            TestTally tally = TestTally.of(task.project)
            task.onlyIf {
                tolerate(reason)
                task.logger.warn("SKIPPED ${task.path}: ${reason.message}")
                tally.noteSkippedTask(task, reason.message)
                false
            }
        }
    }

    /** Runs a Test or JavaExec task on this JDK, as `runWith` does. */
    void runOn(Task task, int version) {
        runWith(task) { new File(jdk(version), 'bin/java') }
    }

    /** Hands a JVM a tool's path in a property, or the reason for its absence in `<property>.missing`. */
    static void offer(Task task, String property, Supplier<File> find) {
        JavaForkOptions jvm = task as JavaForkOptions
        task.doFirst {
            try {
                jvm.systemProperty(property, find.get().path)
            } catch (Unavailable reason) {
                tolerate(reason)
                jvm.systemProperty("${property}.missing", reason.message)
            }
        }
    }
}
