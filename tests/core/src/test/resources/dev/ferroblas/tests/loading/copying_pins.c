/* A JVM agent that makes the pins of long arrays copies, as some of OpenJ9's collectors do. */
#include <jvmti.h>
#include <stdlib.h>

#define COPIED_FROM_BYTES 50000

static jniNativeInterface *original;
static jclass doubles;

/* The copy follows its size. Only arrays of doubles are copied. */
static __thread size_t *copies[32];

static void *JNICALL pin(JNIEnv *env, jarray array, jboolean *is_copy) {
  size_t bytes = sizeof(double) * original->GetArrayLength(env, array);
  if (bytes < COPIED_FROM_BYTES || !original->IsInstanceOf(env, array, doubles)) {
    return original->GetPrimitiveArrayCritical(env, array, is_copy);
  }
  size_t *copy = malloc(sizeof(size_t) + bytes), **free_slot = copies;
  *copy = bytes / sizeof(double);
  original->GetDoubleArrayRegion(env, array, 0, *copy, (jdouble *)(copy + 1));
  while (*free_slot) free_slot++;
  *free_slot = copy;
  if (is_copy) *is_copy = JNI_TRUE;
  return copy + 1;
}

static void JNICALL release(JNIEnv *env, jarray array, void *elements, jint mode) {
  for (size_t **slot = copies; slot < copies + 32; slot++) {
    if (*slot && *slot + 1 == elements) {
      if (mode != JNI_ABORT) original->SetDoubleArrayRegion(env, array, 0, **slot, elements);
      free(*slot);
      *slot = NULL;
      return;
    }
  }
  original->ReleasePrimitiveArrayCritical(env, array, elements, mode);
}

static void JNICALL started(jvmtiEnv *jvmti, JNIEnv *env, jthread thread) {
  jniNativeInterface *changed;
  doubles = (*env)->NewGlobalRef(env, (*env)->FindClass(env, "[D"));
  (*jvmti)->GetJNIFunctionTable(jvmti, &original);
  (*jvmti)->GetJNIFunctionTable(jvmti, &changed);
  changed->GetPrimitiveArrayCritical = pin;
  changed->ReleasePrimitiveArrayCritical = release;
  (*jvmti)->SetJNIFunctionTable(jvmti, changed);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
  jvmtiEnv *jvmti;
  jvmtiEventCallbacks callbacks = {.VMInit = started};
  (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_0);
  (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
  return (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL);
}
