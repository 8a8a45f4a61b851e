/* A tiny BLAS whose faults are chosen with -D. Its sound routines report that they ran. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef INTEGER
#define INTEGER int
#endif
#ifndef REAL_RESULT
#define REAL_RESULT float
#endif
#ifndef NAME
#define NAME(routine) routine##_
#endif

static void report(const char *routine) {
  printf("faulty %s\n", routine);
  fflush(stdout);
}

/* The probes use vectors of one element, which is not worth a report. */
void NAME(daxpy)(INTEGER *n, double *alpha, double *x, INTEGER *incx, double *y, INTEGER *incy) {
  if (*n > 1) report("daxpy");
  for (INTEGER i = 0; i < *n; i++) y[i * *incy] += *alpha * x[i * *incx];
}

REAL_RESULT NAME(sdot)(INTEGER *n, float *x, INTEGER *incx, float *y, INTEGER *incy) {
  float sum = 0;
  if (*n > 1) report("sdot");
  for (INTEGER i = 0; i < *n; i++) sum += x[i * *incx] * y[i * *incy];
  return sum;
}

#ifdef NONSENSE_ISAMAX
int NAME(isamax)(void) { return 42; }
#endif

#ifdef IDLE_DGEMM
void NAME(dgemm)(void) {}
#endif

#ifdef UNDEFINED_SYMBOL
void nowhere_defined(void);
void NAME(dswap)(void) { nowhere_defined(); }
#endif

#ifdef FATAL_XERBLA
void xerbla_(const char *routine, int *position, size_t length) { exit(0); }

void NAME(dpotrf)(char *uplo, int *n, double *a, int *lda, int *info) {
  int position = 7;
  *info = 0;
  xerbla_("DEEP  ", &position, 6);
}
#endif

#ifdef PRINTING_XERBLA
void xerbla_(const char *routine, int *position, size_t length) { report("xerbla"); }

void NAME(dpotrf)(void) {}

int JNI_OnLoad(void *vm, void *reserved) {
  int position = 1;
  xerbla_("THEIRS", &position, 6);
  return 0x10008;
}
#endif

#ifdef MISUSES_LAPACK
/* Linked to a real LAPACK, which it calls with an illegal second argument. */
void NAME(dpotf2)(char *uplo, int *n, double *a, int *lda, int *info, size_t length);

void NAME(dpttrf)(int *n, double *d, double *e, int *info) {
  int negative = -1;
  NAME(dpotf2)("L", &negative, d, n, info, 1);
}
#endif

#ifdef OPENBLAS_PARALLEL
static int inside, most_inside, threads = 8;

char *openblas_get_config(void) { return "OpenBLAS 9.9.9 MAX_THREADS=3"; }
int openblas_get_parallel(void) { return OPENBLAS_PARALLEL; }
void openblas_set_num_threads(int count) { threads = count; }
double NAME(dnrm2)(void) { return threads; }

/* Lingers, then returns the most callers that were ever inside together. */
double NAME(dasum)(void) {
  int now = __atomic_add_fetch(&inside, 1, __ATOMIC_SEQ_CST);
  if (now > most_inside) most_inside = now;
  usleep(2000);
  __atomic_sub_fetch(&inside, 1, __ATOMIC_SEQ_CST);
  return most_inside;
}
#endif

#ifdef STUCK
static volatile int entered;

__attribute__((destructor)) static void unload(void) { report("destructor"); }

double NAME(dasum)(void) {
  for (entered = 1;;) pause();
}

double NAME(dnrm2)(void) {
  while (!entered) usleep(1000);
  return 0;
}
#endif

#ifdef MKL_DISPATCHER
/* Like the real one without its parts, except that even these calls are fatal. */
void MKL_Get_Version_String(void) { exit(2); }
void MKL_Set_Interface_Layer(void) { exit(2); }
void MKL_Set_Threading_Layer(void) { exit(2); }
#endif
