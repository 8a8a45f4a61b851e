# The generalized singular value decomposition.

routine ?ggsvd
  jobu   flag UN
  jobv   flag VN
  jobq   flag QN
  m      int; >= 0
  n      int; >= 0
  p      int; >= 0
  k      int& out
  l      int& out
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  b      real[] inout matrix(p, n, ldb)
  ldb    int; >= max(1, p)
  alpha  real[] out [n]
  beta   real[] out [n]
  u      real[] out matrix(m, m, ldu); if jobu != 'N'
  ldu    int; >= 1; >= m if jobu != 'N'
  v      real[] out matrix(p, p, ldv); if jobv != 'N'
  ldv    int; >= 1; >= p if jobv != 'N'
  q      real[] out matrix(n, n, ldq); if jobq != 'N'
  ldq    int; >= 1; >= n if jobq != 'N'
  work   real[] work [max(3 * n, m, p) + n]
  iwork  int[] out [n]
  info   info
  @cost  50 * n * n * (m + n + p) + 2 * n * (m * m + p * p)
  @iterates

routine ?ggsvp
  jobu   flag UN
  jobv   flag VN
  jobq   flag QN
  m      int; >= 0
  p      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  b      real[] inout matrix(p, n, ldb)
  ldb    int; >= max(1, p)
  tola   real
  tolb   real
  k      int& out
  l      int& out
  u      real[] out matrix(m, m, ldu); if jobu != 'N'
  ldu    int; >= 1; >= m if jobu != 'N'
  v      real[] out matrix(p, p, ldv); if jobv != 'N'
  ldv    int; >= 1; >= p if jobv != 'N'
  q      real[] out matrix(n, n, ldq); if jobq != 'N'
  ldq    int; >= 1; >= n if jobq != 'N'
  iwork  int[] work [n]
  tau    real[] work [n]
  work   real[] work [max(3 * n, m, p)]
  info   info
  @cost  4 * n * n * (m + n + p) + 2 * n * (m * m + p * p)

routine ?tgsja
  jobu   flag UIN
  jobv   flag VIN
  jobq   flag QIN
  m      int; >= 0
  p      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= n
  l      int; >= 0; <= min(p, n - k)
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  b      real[] inout matrix(p, n, ldb)
  ldb    int; >= max(1, p)
  tola   real
  tolb   real
  alpha  real[] out [n]
  beta   real[] out [n]
  u      real[] inout matrix(m, m, ldu); if jobu != 'N'; given jobu == 'U'
  ldu    int; >= 1; >= m if jobu != 'N'
  v      real[] inout matrix(p, p, ldv); if jobv != 'N'; given jobv == 'V'
  ldv    int; >= 1; >= p if jobv != 'N'
  q      real[] inout matrix(n, n, ldq); if jobq != 'N'; given jobq == 'Q'
  ldq    int; >= 1; >= n if jobq != 'N'
  work   real[] work [2 * n]
  ncycle int& out
  info   info
  @cost  50 * l * l * (m + n + p) + m * m + n * n + p * p
  @iterates

# Older plane rotations never return on an infinity.
routine ?lags2
  upper  bool
  a1     real; screened
  a2     real; screened
  a3     real; screened
  b1     real; screened
  b2     real; screened
  b3     real; screened
  csu    real& out
  snu    real& out
  csv    real& out
  snv    real& out
  csq    real& out
  snq    real& out
  @iterates

routine ?lapll
  n      int
  x      real[] inout vector(n, incx)
  incx   int; > 0 if n > 1
  y      real[] inout vector(n, incy)
  incy   int; > 0 if n > 1
  ssmin  real& out
  @empty n <= 1
