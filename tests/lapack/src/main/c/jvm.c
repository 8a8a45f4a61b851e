/* Embeds a JVM in a Fortran program. The JVM takes its options from JAVA_TOOL_OPTIONS. */

#include "jvm.h"

#include <jni.h>
#include <stdint.h>
#include <stdlib.h>

#define PACKAGE "dev/ferroblas/tests/lapack/"

/* The programs have one thread. */
static JNIEnv *env;
static jclass shim;
static jmethodID call;

static void abort_on_exception(void) {
  if ((*env)->ExceptionCheck(env)) {
    (*env)->ExceptionDescribe(env);
    /* Unlike _Exit, exit lets the Fortran runtime flush what the program has printed. */
    exit(EXIT_FAILURE);
  }
}

static jobject view(JNIEnv *caller, jclass owner, jlong address, jint bytes) {
  return (*caller)->NewDirectByteBuffer(caller, (void *)(intptr_t)address, bytes);
}

/* A selector of two arguments ignores the third, which the C calling conventions allow. */
static jboolean select_double(JNIEnv *caller, jclass owner, jlong function, jdouble a, jdouble b, jdouble c) {
  return ((int (*)(double *, double *, double *))(intptr_t)function)(&a, &b, &c) != 0;
}

static jboolean select_float(JNIEnv *caller, jclass owner, jlong function, jfloat a, jfloat b, jfloat c) {
  return ((int (*)(float *, float *, float *))(intptr_t)function)(&a, &b, &c) != 0;
}

static void report(void) {
  (*env)->CallStaticVoidMethod(env, shim, (*env)->GetStaticMethodID(env, shim, "report", "()V"));
  (*env)->ExceptionDescribe(env);
}

static void start_jvm(void) {
  JavaVM *jvm;
  JavaVMInitArgs options = {.version = JNI_VERSION_1_8};
  if (JNI_CreateJavaVM(&jvm, (void **)&env, &options) != JNI_OK) {
    exit(EXIT_FAILURE);
  }
  JNINativeMethod natives[] = {
      {"view", "(JI)Ljava/nio/ByteBuffer;", view},
      {"select", "(JDDD)Z", select_double},
      {"select", "(JFFF)Z", select_float},
  };
  jclass fortran = (*env)->FindClass(env, PACKAGE "Fortran");
  abort_on_exception();
  (*env)->RegisterNatives(env, fortran, natives, sizeof natives / sizeof *natives);
  abort_on_exception();
  shim = (*env)->FindClass(env, PACKAGE "Shim");
  abort_on_exception();
  call = (*env)->GetStaticMethodID(env, shim, "call", "(IJ)D");
  abort_on_exception();
  atexit(report);
}

double call_java(int routine, void **arguments) {
  if (!env) {
    start_jvm();
  }
  double result = (*env)->CallStaticDoubleMethod(env, shim, call, routine, (jlong)(intptr_t)arguments);
  abort_on_exception();
  return result;
}
