/* Goes in front of the real CLBlast and OpenCL, with the fault that ODD_DRIVER names. */
#include <dlfcn.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name)) dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

static int has(const char *fault) { return strcmp(getenv("ODD_DRIVER"), fault) == 0; }

int clGetDeviceInfo(void *device, unsigned what, size_t room, void *value, size_t *size) {
  int status = REAL(clGetDeviceInfo)(device, what, room, value, size);
  if (has("no-doubles") && what == 0x1032 && value) memset(value, 0, sizeof(uint64_t));
  return status;
}

void *clCreateBuffer(void *context, uint64_t flags, size_t bytes, void *host, int *status) {
  if (!has("full")) return REAL(clCreateBuffer)(context, flags, bytes, host, status);
  *status = -4;
  return NULL;
}

int clEnqueueReadBuffer(void *queue, void *buffer, unsigned blocking, size_t offset, size_t bytes,
                        void *to, unsigned waits, const void *list, void *event) {
  static _Atomic int calls;
  if (has("sixth-read") && ++calls == 6) return -5;
  return REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, bytes, to, waits, list, event);
}

static void stolen(int signal) { _exit(signal); }

/* In every call, and not through sigaction. */
int clFlush(void *queue) {
  if (has("takes-sigfpe")) signal(SIGFPE, stolen);
  return REAL(clFlush)(queue);
}
