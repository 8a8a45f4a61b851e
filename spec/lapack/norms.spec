# Norms of matrices, sums of squares and norm estimators.

# The norms check nothing themselves, and leave the result undefined for an unknown letter.
routine ?lange
  norm   flag M1OIFE
  m      int; >= 0
  n      int; >= 0
  a      real[] in matrix(m, n, lda)
  lda    int; >= least_ld(m, n)
  work   real[] work [m]; if norm == 'I'
  @returns real
  @empty m == 0 || n == 0
  @cost  m * n

routine ?langb
  norm   flag M1OIFE
  n      int; >= 0
  kl     int; >= 0
  ku     int; >= 0
  ab     real[] in band(n, n, kl, ku, ldab)
  ldab   int; >= least_ld(kl + ku + 1, n)
  work   real[] work [n]; if norm == 'I'
  @returns real

routine ?langt
  norm   flag M1OIFE
  n      int
  dl     real[] in [n - 1]
  d      real[] in [n]
  du     real[] in [n - 1]
  @returns real
  @empty n <= 0

routine ?lanhs
  norm   flag M1OIFE
  n      int; >= 0
  a      real[] in diagonals(n, n, 1, n, lda)
  lda    int; >= least_ld(n, n)
  work   real[] work [n]; if norm == 'I'
  @returns real
  @cost  n * n / 2

routine ?lansy
  norm   flag M1OIFE
  uplo   flag any
  n      int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= least_ld(n, n)
  work   real[] work [n]; if norm in "O1I"
  @returns real
  @cost  packed(n)

routine ?lansp
  norm   flag M1OIFE
  uplo   flag any
  n      int; >= 0
  ap     real[] in [packed(n)]
  work   real[] work [n]; if norm in "O1I"
  @returns real

routine ?lansb
  norm   flag M1OIFE
  uplo   flag any
  n      int; >= 0
  k      int; >= 0
  ab     real[] in band(n, n, uplo == 'U' ? 0 : k, uplo == 'U' ? k : 0, ldab)
  ldab   int; >= least_ld(k + 1, n)
  work   real[] work [n]; if norm in "O1I"
  @returns real

routine ?lanst
  norm   flag M1OIFE
  n      int
  d      real[] in [n]
  e      real[] in [n - 1]
  @returns real
  @empty n <= 0

# For a unit lower trapezoid, 3.1.1 sets n elements of WORK even where n exceeds m.
routine ?lantr
  norm   flag M1OIFE
  uplo   flag any
  diag   flag any
  m      int; >= 0
  n      int; >= 0
  a      real[] in diagonals(m, n, uplo == 'U' ? 0 : m, uplo == 'U' ? n : 0, lda)
  lda    int; >= least_ld(m, n)
  work   real[] work [uplo != 'U' && diag == 'U' ? max(m, n) : m]; if norm == 'I'
  @returns real
  @empty m == 0 || n == 0
  @cost  m * n / 2

routine ?lantp
  norm   flag M1OIFE
  uplo   flag any
  diag   flag any
  n      int; >= 0
  ap     real[] in [packed(n)]
  work   real[] work [n]; if norm == 'I'
  @returns real

routine ?lantb
  norm   flag M1OIFE
  uplo   flag any
  diag   flag any
  n      int; >= 0
  k      int; >= 0
  ab     real[] in band(n, n, uplo == 'U' ? 0 : k, uplo == 'U' ? k : 0, ldab)
  ldab   int; >= least_ld(k + 1, n)
  work   real[] work [n]; if norm == 'I'
  @returns real

routine ?lassq
  n      int
  x      real[] in vector(n, incx)
  incx   int; > 0 if n > 0
  scale  real& inout
  sumsq  real& inout
  @empty n <= 0
  @java  "3.1.1 promises the largest magnitude in scale, which LAPACK has not returned since 3.10"

# ISAVE holds the step to resume at and, for step 4, an index into X.
routine ?lacn2
  n      int; >= 1
  v      real[] inout [n]
  x      real[] inout [n]
  isgn   int[] inout [n]
  est    real& inout
  kase   int& inout
  isave  int[] inout [3]; require isave[2] >= 1 && isave[2] <= n if kase != 0 && isave[1] == 4

routine ?lacon
  n      int; >= 1
  v      real[] inout [n]
  x      real[] inout [n]
  isgn   int[] inout [n]
  est    real& inout
  kase   int& inout
  @java  "keeps its state between calls in static variables"
  @resumes isgn; starts kase == 0; ends kase == 0
