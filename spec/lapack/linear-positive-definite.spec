# Linear systems with a positive definite matrix, in full or packed storage.

routine ?posv
  uplo   flag UL
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  info   info
  @cost  n * n * n / 3 + 2 * n * n * nrhs
  @driver
  @kernel

routine ?posvx
  fact   flag NEF
  uplo   flag UL
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  af     real[] inout triangle(uplo, n, ldaf); given fact == 'F'
  ldaf   int; >= max(1, n)
  equed  flag& inout NY; given fact == 'F'
  s      real[] inout [n]; if fact == 'E' || fact == 'F' && equed == 'Y';
         require scale_factors(s, n) if fact == 'F'
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  x      real[] out matrix(n, nrhs, ldx)
  ldx    int; >= max(1, n)
  rcond  real& out
  ferr   real[] out [nrhs]
  berr   real[] out [nrhs]
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @cost  (fact == 'F' ? 0 : n * n * n / 3) + expert_cost(2 * n * n, nrhs)
  @java  "F2J runs it over our own LU or Cholesky, which treat tiny pivots and NaN as F2J does"

routine ?potrf
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  info   info
  @cost  n * n * n / 3
  @gpu
  @driver
  @kernel

routine ?potf2
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  info   info
  @cost  n * n * n / 3
  @driver
  @kernel

routine ?potrs
  uplo   flag UL
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  info   info
  @empty n == 0 || nrhs == 0
  @cost  2 * n * n * nrhs
  @driver
  @kernel

routine ?potri
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  info   info
  @cost  n * n * n * 2 / 3
  @driver
  @kernel

routine ?pocon
  uplo   flag UL
  n      int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  anorm  real; require !(anorm < 0)
  rcond  real& out
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @cost  10 * n * n
  @kernel partial

routine ?poequ
  n      int; >= 0
  a      real[] in diagonals(n, n, 0, 0, lda)
  lda    int; >= max(1, n)
  s      real[] out [n]
  scond  real& out
  amax   real& out
  info   info
  @cost  3 * n

routine ?porfs
  uplo   flag UL
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  af     real[] in triangle(uplo, n, ldaf)
  ldaf   int; >= max(1, n)
  b      real[] in matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  x      real[] inout matrix(n, nrhs, ldx)
  ldx    int; >= max(1, n)
  ferr   real[] out [nrhs]
  berr   real[] out [nrhs]
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @empty nrhs == 0
  @cost  20 * n * n * nrhs

routine ?ppsv
  uplo   flag UL
  n      int; >= 0
  nrhs   int; >= 0
  ap     real[] inout [packed(n)]
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @cost  n * n * n / 3 + 2 * n * n * nrhs
  @driver
  @kernel

routine ?ppsvx
  fact   flag NEF
  uplo   flag UL
  n      int; >= 0
  nrhs   int; >= 0
  ap     real[] inout [packed(n)]
  afp    real[] inout [packed(n)]; given fact == 'F'
  equed  flag& inout NY; given fact == 'F'
  s      real[] inout [n]; if fact == 'E' || fact == 'F' && equed == 'Y';
         require scale_factors(s, n) if fact == 'F'
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  x      real[] out matrix(n, nrhs, ldx)
  ldx    int; >= max(1, n)
  rcond  real& out
  ferr   real[] out [nrhs]
  berr   real[] out [nrhs]
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @cost  (fact == 'F' ? 0 : n * n * n / 3) + expert_cost(2 * n * n, nrhs)

routine ?pptrf
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]
  info   info
  @cost  n * n * n / 3
  @driver
  @kernel

routine ?pptrs
  uplo   flag UL
  n      int; >= 0
  nrhs   int; >= 0
  ap     real[] in [packed(n)]
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @empty n == 0 || nrhs == 0
  @cost  2 * n * n * nrhs
  @driver
  @kernel

routine ?pptri
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @cost  n * n * n * 2 / 3
  @driver
  @kernel

routine ?ppcon
  uplo   flag UL
  n      int; >= 0
  ap     real[] in [packed(n)]
  anorm  real; require !(anorm < 0)
  rcond  real& out
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @cost  10 * n * n
  @kernel partial

routine ?ppequ
  uplo   flag UL
  n      int; >= 0
  ap     real[] in [packed(n)]
  s      real[] out [n]
  scond  real& out
  amax   real& out
  info   info
  @cost  3 * n

routine ?pprfs
  uplo   flag UL
  n      int; >= 0
  nrhs   int; >= 0
  ap     real[] in [packed(n)]
  afp    real[] in [packed(n)]
  b      real[] in matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  x      real[] inout matrix(n, nrhs, ldx)
  ldx    int; >= max(1, n)
  ferr   real[] out [nrhs]
  berr   real[] out [nrhs]
  work   real[] work [3 * n]
  iwork  int[] work [n]
  info   info
  @java  "n * (n + 1) overflows a Fortran integer" if n > 46340
  @empty nrhs == 0
  @cost  20 * n * n * nrhs
