/* The private names of glibc that a JVM built for it needs in order to run on musl. */

#include <string.h>
#include <unistd.h>

int __getpagesize(void) { return getpagesize(); }

int __isnan(double x) { return x != x; }

int __isnanf(float x) { return x != x; }

char *__strdup(const char *text) { return strdup(text); }

char *__strtok_r(char *text, const char *separators, char **rest) {
  return strtok_r(text, separators, rest);
}

const void *__rawmemchr(const void *start, int wanted) {
  const unsigned char *byte = start;
  while (*byte != (unsigned char)wanted) {
    byte++;
  }
  return byte;
}
