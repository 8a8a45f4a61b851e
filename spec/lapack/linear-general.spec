# Linear systems with a general matrix: LU factorization and what is built on it.

# Written so that NaN passes, as it does in LAPACK.
define scale_factors(array, n) = all(i, 1, n, !(array[i] <= 0))

define lu_cost(m, n) = min(m, n) * min(m, n) * (max(m, n) - min(m, n) / 3)

# What an expert driver spends after factoring, where one solve costs `solve`: about five solves for
# the condition number, and ten for each solution with its refinement and error bounds.
define expert_cost(solve, nrhs) = solve * (5 + 10 * nrhs)

routine ?gesv
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  ipiv   int[] out [n]
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  info   info
  @java  "Some libraries skip the factorization when there is nothing to solve" if nrhs == 0
  @cost  lu_cost(n, n) + 2 * n * n * nrhs
  @gpu
  @driver
  @kernel

routine ?gesvx
  fact   flag NEF
  trans  flag NTC
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  af     real[] inout matrix(n, n, ldaf); given fact == 'F'
  ldaf   int; >= max(1, n)
  ipiv   int[] inout [n]; given fact == 'F'; require within(ipiv, n, 1, n)
  equed  flag& inout NRCB; given fact == 'F'
  r      real[] inout [n]; if fact == 'E' || fact == 'F' && equed in "RB";
         require scale_factors(r, n) if fact == 'F'
  c      real[] inout [n]; if fact == 'E' || fact == 'F' && equed in "CB";
         require scale_factors(c, n) if fact == 'F'
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  x      real[] out matrix(n, nrhs, ldx)
  ldx    int; >= max(1, n)
  rcond  real& out
  ferr   real[] out [nrhs]
  berr   real[] out [nrhs]
  work   real[] work [max(1, 4 * n)]; keeps 1
  iwork  int[] work [n]
  info   info
  @cost  (fact == 'F' ? 0 : lu_cost(n, n)) + expert_cost(2 * n * n, nrhs)
  @java  "F2J runs it over our own LU or Cholesky, which treat tiny pivots and NaN as F2J does"

# WORK also serves the norm of A, so it is needed without right-hand sides too.
routine dsgesv
  n      int; >= 0
  nrhs   int; >= 0
  a      double[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  ipiv   int[] out [n]
  b      double[] in matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  x      double[] out matrix(n, nrhs, ldx)
  ldx    int; >= max(1, n)
  work   double[] work [n * max(1, nrhs)]
  swork  float[] work [n * (n + nrhs)]
  iter   int& out
  info   info
  @cost  lu_cost(n, n) + 12 * n * n * nrhs
  @java  "F2J runs it over our own LU or Cholesky, which treat tiny pivots and NaN as F2J does"

routine ?getrf
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  ipiv   int[] out [min(m, n)]
  info   info
  @cost  lu_cost(m, n)
  @gpu
  @driver
  @kernel

routine ?getf2
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  ipiv   int[] out [min(m, n)]
  info   info
  @cost  lu_cost(m, n)
  @driver
  @kernel

routine ?getrs
  trans  flag NTC
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] in matrix(n, n, lda)
  lda    int; >= max(1, n)
  ipiv   int[] in [n]; require within(ipiv, n, 1, n)
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  info   info
  @empty n == 0 || nrhs == 0
  @cost  2 * n * n * nrhs
  @driver
  @kernel

routine ?getri
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  ipiv   int[] in [n]; require within(ipiv, n, 1, n)
  work   real[] work [lwork]
  lwork  length work; >= max(1, n)
  info   info
  @cost  n * n * n * 4 / 3
  @driver
  @kernel partial

routine ?gecon
  norm   flag O1I
  n      int; >= 0
  a      real[] in matrix(n, n, lda)
  lda    int; >= max(1, n)
  anorm  real; require !(anorm < 0)
  rcond  real& out
  work   real[] work [4 * n]
  iwork  int[] work [n]
  info   info
  @java  "Today's LAPACK fails on a singular factor, or a norm that is not finite"
  @cost  10 * n * n
  @kernel partial

routine ?geequ
  m      int; >= 0
  n      int; >= 0
  a      real[] in matrix(m, n, lda)
  lda    int; >= max(1, m)
  r      real[] out [m]; if n > 0
  c      real[] out [n]; if m > 0
  rowcnd real& out
  colcnd real& out
  amax   real& out
  info   info

routine ?gerfs
  trans  flag NTC
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] in matrix(n, n, lda)
  lda    int; >= max(1, n)
  af     real[] in matrix(n, n, ldaf)
  ldaf   int; >= max(1, n)
  ipiv   int[] in [n]; require within(ipiv, n, 1, n)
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
  @java  "F2J runs it over our own LU or Cholesky, which treat tiny pivots and NaN as F2J does"

# Among NaNs it finds no pivot, and swaps with an undefined row. 3.1.1 leaves the last pivots unset.
routine ?getc2
  n      int; >= 1
  a      real[] inout matrix(n, n, lda)
  lda    int; >= n
  ipiv   int[] inout [n]
  jpiv   int[] inout [n]
  info   info
  @iterates
  @cost  n * n * n

routine ?gesc2
  n      int; >= 1
  a      real[] in matrix(n, n, lda)
  lda    int; >= n
  rhs    real[] inout [n]
  ipiv   int[] in [n - 1]; require within(ipiv, n - 1, 1, n)
  jpiv   int[] in [n - 1]; require within(jpiv, n - 1, 1, n)
  scale  real& out
  @cost  2 * n * n

# Its local arrays hold eight elements.
routine ?latdf
  ijob   int
  n      int; >= 1; <= 8
  z      real[] in matrix(n, n, ldz)
  ldz    int; >= n
  rhs    real[] inout [n]
  rdsum  real& inout
  rdscal real& inout
  ipiv   int[] in [n - 1]; require within(ipiv, n - 1, 1, n)
  jpiv   int[] in [n - 1]; require within(jpiv, n - 1, 1, n)
  @cost  10 * n * n
