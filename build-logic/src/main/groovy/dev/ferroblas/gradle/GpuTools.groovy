package dev.ferroblas.gradle

import groovy.transform.CompileStatic
import org.gradle.api.GradleException
import org.gradle.api.Task
import org.gradle.process.ProcessForkOptions

/** What the GPU backends' tests run on: OpenCL on the CPU, and NVIDIA's libraries. */
@CompileStatic
class GpuTools {
    /** NVIDIA's wheels for each major version of CUDA. pip adds those that they need. */
    static final Map<Integer, List<String>> WHEELS = [
        12: ['nvidia-cublas-cu12==12.9.3.13', 'nvidia-cusolver-cu12==11.7.5.82'],
        13: ['nvidia-cublas==13.11.0.59', 'nvidia-cusolver==12.4.2.4'],
    ]

    static final String LEFT_OUT = 'this build has no GPU backends'

    /**
     * Halves PoCL's time to compile, and makes its code the same on every x86-64 CPU. Its
     * -cl-opt-disable would be quicker still, but gives kernels that do not load.
     */
    private static final Map<String, String> QUICK_KERNELS = [
        POCL_WORK_GROUP_METHOD        : 'cbs',
        POCL_WORK_GROUP_SPECIALIZATION: '0',
        POCL_LLVM_VERIFY              : '0',
        POCL_EXTRA_BUILD_FLAGS        : '-w',
    ]
    private static final Map<String, String> PLAIN_X86 = [POCL_LLVM_CPU_NAME: 'x86-64', POCL_KERNELLIB_NAME: 'sse2']

    private final Tools tools
    private final boolean isLeftOut

    GpuTools(Tools tools, boolean isLeftOut) {
        this.tools = tools
        this.isLeftOut = isLeftOut
    }

    /**
     * Lets a Test or Exec task, and so its child processes, find PoCL and no driver of the machine's own.
     * Where that cannot be had, FERROBLAS_TEST_OPENCL is unset and FERROBLAS_TEST_OPENCL_MISSING says why.
     */
    void offerOpenCl(Task task) {
        ProcessForkOptions process = task as ProcessForkOptions
        if (isLeftOut) {
            process.environment('FERROBLAS_TEST_OPENCL_MISSING', LEFT_OUT)
            return
        }
        task.doFirst {
            try {
                process.environment(openClEnvironment())
            } catch (GradleException reason) {
                Tools.tolerate(reason)
                process.environment('FERROBLAS_TEST_OPENCL_MISSING', reason.message)
            }
        }
    }

    /** A folder laid out like `site-packages`, with cuBLAS, NVBLAS and cuSOLVER: over a gigabyte. */
    File nvidia(int cuda) {
        tools.pip("nvidia-cuda${cuda}", (['--only-binary=:all:'] + WHEELS[cuda]) as String[])
    }

    private Map<String, String> openClEnvironment() {
        String prefix = tools.conda('opencl', 'pocl-cpu=7.1', 'clblast', 'ocl-icd').path
        Map<String, String> variables = [
            CONDA_PREFIX         : prefix,
            OCL_ICD_VENDORS      : prefix + '/etc/OpenCL/vendors',
            POCL_CACHE_DIR       : prefix + '/kernel-cache',
            FERROBLAS_TEST_OPENCL: prefix,
        ] + QUICK_KERNELS
        System.getProperty('os.arch') == 'amd64' ? variables + PLAIN_X86 : variables
    }
}
