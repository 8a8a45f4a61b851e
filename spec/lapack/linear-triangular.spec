# Linear systems with a triangular matrix, in full, packed or band storage.

routine ?trtrs
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  info   info
  @cost  n * n * nrhs
  @driver
  @kernel

routine ?trtri
  uplo   flag UL
  diag   flag NU
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  info   info
  @cost  n * n * n / 3
  @driver
  @kernel

routine ?trti2
  uplo   flag UL
  diag   flag NU
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  info   info
  @cost  n * n * n / 3

routine ?trcon
  norm   flag O1I
  uplo   flag UL
  diag   flag NU
  n      int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  rcond  real& out
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @cost  5 * n * n

routine ?trrfs
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  b      real[] in matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  x      real[] in matrix(n, nrhs, ldx)
  ldx    int; >= max(1, n)
  ferr   real[] out [nrhs]
  berr   real[] out [nrhs]
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @empty nrhs == 0
  @cost  10 * n * n * nrhs

routine ?latrs
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  normin flag YN
  n      int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  x      real[] inout [n]
  scale  real& out
  cnorm  real[] inout [n]; given normin == 'Y'
  info   info
  @cost  2 * n * n

routine ?lauum
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  info   info
  @cost  n * n * n / 3

routine ?lauu2
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  info   info
  @cost  n * n * n / 3

routine ?tptrs
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  nrhs   int; >= 0
  ap     real[] in [packed(n)]
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @cost  n * n * nrhs
  @kernel

routine ?tptri
  uplo   flag UL
  diag   flag NU
  n      int; >= 0
  ap     real[] inout [packed(n)]
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @cost  n * n * n / 3

routine ?tpcon
  norm   flag O1I
  uplo   flag UL
  diag   flag NU
  n      int; >= 0
  ap     real[] in [packed(n)]
  rcond  real& out
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @cost  5 * n * n

routine ?tprfs
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  nrhs   int; >= 0
  ap     real[] in [packed(n)]
  b      real[] in matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  x      real[] in matrix(n, nrhs, ldx)
  ldx    int; >= max(1, n)
  ferr   real[] out [nrhs]
  berr   real[] out [nrhs]
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @empty nrhs == 0
  @cost  10 * n * n * nrhs

routine ?latps
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  normin flag YN
  n      int; >= 0
  ap     real[] in [packed(n)]
  x      real[] inout [n]
  scale  real& out
  cnorm  real[] inout [n]; given normin == 'Y'
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @cost  2 * n * n

routine ?tbtrs
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  kd     int; >= 0
  nrhs   int; >= 0
  ab     real[] in band(n, n, uplo == 'U' ? 0 : kd, uplo == 'U' ? kd : 0, ldab)
  ldab   int; >= kd + 1
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  info   info
  @cost  2 * n * (kd + 1) * nrhs
  @kernel partial

routine ?tbcon
  norm   flag O1I
  uplo   flag UL
  diag   flag NU
  n      int; >= 0
  kd     int; >= 0
  ab     real[] in band(n, n, uplo == 'U' ? 0 : kd, uplo == 'U' ? kd : 0, ldab)
  ldab   int; >= kd + 1
  rcond  real& out
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @cost  10 * n * (kd + 1)

routine ?tbrfs
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  kd     int; >= 0
  nrhs   int; >= 0
  ab     real[] in band(n, n, uplo == 'U' ? 0 : kd, uplo == 'U' ? kd : 0, ldab)
  ldab   int; >= kd + 1
  b      real[] in matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  x      real[] in matrix(n, nrhs, ldx)
  ldx    int; >= max(1, n)
  ferr   real[] out [nrhs]
  berr   real[] out [nrhs]
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @empty nrhs == 0
  @cost  20 * n * (kd + 1) * nrhs

routine ?latbs
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  normin flag YN
  n      int; >= 0
  kd     int; >= 0
  ab     real[] in band(n, n, uplo == 'U' ? 0 : kd, uplo == 'U' ? kd : 0, ldab)
  ldab   int; >= kd + 1
  x      real[] inout [n]
  scale  real& out
  cnorm  real[] inout [n]; given normin == 'Y'
  info   info
  @cost  4 * n * (kd + 1)
