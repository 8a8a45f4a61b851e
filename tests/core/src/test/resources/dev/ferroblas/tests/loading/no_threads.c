/* Preloaded. Once the file that NO_THREADS names exists, no thread can start, as in a full pod. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
  if (access(getenv("NO_THREADS"), F_OK) == 0) return EAGAIN;
  __typeof__(&pthread_create) next = dlsym(RTLD_NEXT, "pthread_create");
  return next(thread, attributes, run, argument);
}
