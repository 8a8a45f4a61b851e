# Eigenvalues of dense symmetric matrices and pencils, and their reductions.

# With range 'V' the count is known only afterwards, so this is a bound.
define eigenvalues_wanted(range, n, il, iu) = range == 'I' ? iu - il + 1 : n

# The cost of a solver, given that of its reduction to tridiagonal form.
define eigen_cost(reduction, jobz, n, vectors) =
    reduction + 30 * n * n + (jobz == 'V' ? 4 * n * n * vectors : 0)

# The diagonals on one side of a matrix that is one triangle until eigenvectors fill it.
define eigenvector_side(jobz, stored, n) = jobz == 'V' || stored ? n : 0

define syevd_work(jobz, n) = n <= 1 ? 1 : jobz == 'V' ? 1 + 6 * n + 2 * n * n : 2 * n + 1
define syevd_iwork(jobz, n) = n > 1 && jobz == 'V' ? 3 + 5 * n : 1

routine ?syev
  jobz   flag NV
  uplo   flag UL
  n      int; >= 0
  a      real[] inout diagonals(n, n, eigenvector_side(jobz, uplo == 'L', n),
         eigenvector_side(jobz, uplo == 'U', n), lda); reads triangle(uplo, n, lda); whole
  lda    int; >= max(1, n)
  w      real[] out [n]
  work   real[] work [lwork]
  lwork  length work; >= max(1, 3 * n - 1)
  info   info
  @cost  eigen_cost(n * n * n * 4 / 3, jobz, n, 2 * n)
  @via   ?syevd if jobz == 'V' && n >= 32 && !graded_symmetric(uplo, n, a, lda)
  @iterates
  @gpu   if !graded_symmetric(uplo, n, a, lda)
  @kernel partial if jobz == 'N' || n < 240 || graded_symmetric(uplo, n, a, lda)
  @driver

routine ?syevd
  jobz   flag NV
  uplo   flag UL
  n      int; >= 0
  a      real[] inout diagonals(n, n, eigenvector_side(jobz, uplo == 'L', n),
         eigenvector_side(jobz, uplo == 'U', n), lda); reads triangle(uplo, n, lda); whole
  lda    int; >= max(1, n)
  w      real[] out [n]
  work   real[] work [lwork]
  lwork  length work; >= syevd_work(jobz, n)
  iwork  int[] work [liwork]
  liwork length iwork; >= syevd_iwork(jobz, n)
  info   info
  @cost  eigen_cost(n * n * n * 4 / 3, jobz, n, n)
  @iterates
  @gpu
  @kernel partial if jobz == 'N' || n < 240
  @driver

routine ?syevr
  jobz   flag NV
  range  flag AVI
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda); whole
  lda    int; >= max(1, n)
  vl     real
  vu     real; require vu > vl if range == 'V' && n > 0
  il     int; >= 1 if range == 'I'; <= max(1, n) if range == 'I'
  iu     int; >= min(n, il) if range == 'I'; <= n if range == 'I'
  abstol real
  m      int& out
  w      real[] out [n]
  z      real[] out matrix(n, wanted, ldz); if jobz == 'V'; whole if range != 'V'; bound if range == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  isuppz int[] out [2 * wanted]; if jobz == 'V'; bound if range == 'V'
  work   real[] work [lwork]
  lwork  length work; >= max(1, 26 * n)
  iwork  int[] work [liwork]
  liwork length iwork; >= max(1, 10 * n)
  info   info
  @let   wanted = eigenvalues_wanted(range, n, il, iu)
  @cost  eigen_cost(n * n * n * 4 / 3, jobz, n, wanted)
  @iterates
  @kernel partial if range == 'A' && (jobz == 'N' || n < 320)
  @driver

routine ?syevx
  jobz   flag NV
  range  flag AVI
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  vl     real
  vu     real; require vu > vl if range == 'V' && n > 0
  il     int; >= 1 if range == 'I'; <= max(1, n) if range == 'I'
  iu     int; >= min(n, il) if range == 'I'; <= n if range == 'I'
  abstol real
  m      int& out
  w      real[] out [n]
  z      real[] out matrix(n, wanted, ldz); if jobz == 'V'; bound if range == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [lwork]
  lwork  length work; >= n <= 1 ? 1 : 8 * n
  iwork  int[] work [5 * n]
  ifail  int[] out [wanted]; if jobz == 'V'
  info   info
  @let   wanted = eigenvalues_wanted(range, n, il, iu)
  @cost  eigen_cost(n * n * n * 4 / 3, jobz, n, wanted)
  @iterates
  @driver

routine ?sygv
  itype  int; >= 1; <= 3
  jobz   flag NV
  uplo   flag UL
  n      int; >= 0
  a      real[] inout diagonals(n, n, eigenvector_side(jobz, uplo == 'L', n),
         eigenvector_side(jobz, uplo == 'U', n), lda); reads triangle(uplo, n, lda); whole
  lda    int; >= max(1, n)
  b      real[] inout triangle(uplo, n, ldb); whole
  ldb    int; >= max(1, n)
  w      real[] out [n]
  work   real[] work [lwork]
  lwork  length work; >= max(1, 3 * n - 1)
  info   info
  @cost  eigen_cost(n * n * n * 8 / 3, jobz, n, 2 * n)
  @iterates
  @driver

routine ?sygvd
  itype  int; >= 1; <= 3
  jobz   flag NV
  uplo   flag UL
  n      int; >= 0
  a      real[] inout diagonals(n, n, eigenvector_side(jobz, uplo == 'L', n),
         eigenvector_side(jobz, uplo == 'U', n), lda); reads triangle(uplo, n, lda); whole
  lda    int; >= max(1, n)
  b      real[] inout triangle(uplo, n, ldb); whole
  ldb    int; >= max(1, n)
  w      real[] out [n]
  work   real[] work [lwork]
  lwork  length work; >= syevd_work(jobz, n)
  iwork  int[] work [liwork]
  liwork length iwork; >= syevd_iwork(jobz, n)
  info   info
  @cost  eigen_cost(n * n * n * 8 / 3, jobz, n, n)
  @iterates
  @driver

routine ?sygvx
  itype  int; >= 1; <= 3
  jobz   flag NV
  range  flag AVI
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout triangle(uplo, n, ldb)
  ldb    int; >= max(1, n)
  vl     real
  vu     real; require vu > vl if range == 'V' && n > 0
  il     int; >= 1 if range == 'I'; <= max(1, n) if range == 'I'
  iu     int; >= min(n, il) if range == 'I'; <= n if range == 'I'
  abstol real
  m      int& out
  w      real[] out [n]
  z      real[] out matrix(n, wanted, ldz); if jobz == 'V'; bound if range == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [lwork]
  lwork  length work; >= max(1, 8 * n)
  iwork  int[] work [5 * n]
  ifail  int[] out [wanted]; if jobz == 'V'
  info   info
  @let   wanted = eigenvalues_wanted(range, n, il, iu)
  @java  "if the reduction overflows, selecting by index reaches outside the arrays" if range == 'I'
  @cost  eigen_cost(n * n * n * 8 / 3, jobz, n, wanted)
  @iterates
  @driver

routine ?sygs2
  itype  int; >= 1; <= 3
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  b      real[] in triangle(uplo, n, ldb)
  ldb    int; >= max(1, n)
  info   info
  @cost  n * n * n

routine ?sygst
  itype  int; >= 1; <= 3
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  b      real[] in triangle(uplo, n, ldb)
  ldb    int; >= max(1, n)
  info   info
  @cost  n * n * n

routine ?sytd2
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  d      real[] out [n]
  e      real[] out [n - 1]
  tau    real[] out [n - 1]
  info   info
  @cost  n * n * n * 4 / 3

routine ?sytrd
  uplo   flag UL
  n      int; >= 0
  a      real[] inout triangle(uplo, n, lda); whole
  lda    int; >= max(1, n)
  d      real[] out [n]
  e      real[] out [n - 1]
  tau    real[] out [n - 1]
  work   real[] work [lwork]
  lwork  length work; >= 1
  info   info
  @cost  n * n * n * 4 / 3

routine ?latrd
  uplo   flag any
  n      int
  nb     int; <= n if !idle
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= n if !idle
  e      real[] out [last]
  tau    real[] out [last]
  w      real[] out matrix(n, nb, ldw)
  ldw    int; >= n if !idle
  @let   idle = n <= 0 || nb <= 0
  @let   last = uplo == 'U' ? n - 1 : min(nb, n - 1)
  @empty idle
  @cost  4 * n * n * nb
