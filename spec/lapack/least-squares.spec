# Linear least squares: plain, rank-deficient and constrained.

# The depth of gelsd's divide-and-conquer tree, rounded as gelsd rounds it. Leaves have 25 rows.
define gelsd_levels(k) = k <= 13 ? 0 : max(1, log2(k / 26 + 1))

routine ?gels
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] inout matrix(m, n, lda); if nrhs > 0; whole; factor
  lda    int; >= max(1, m)
  b      real[] inout matrix(max(m, n), nrhs, ldb); reads matrix(trans == 'N' ? m : n, nrhs, ldb); whole
  ldb    int; >= max(1, m, n)
  work   real[] work [lwork]
  lwork  length work; >= max(1, k + max(k, nrhs))
  info   info
  @let   k = min(m, n)
  @java  "Nothing to solve" if nrhs == 0
  @cost  qr_cost(m, n) + 4 * m * n * nrhs
  @driver
  @kernel partial

# Every LAPACK fails on nrhs = 0 half-way through, in lalsd.
routine ?gelsd
  m      int; >= 0
  n      int; >= 0
  nrhs   int; >= 0; >= 1 if k > 0 && !query
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  b      real[] inout matrix(max(m, n), nrhs, ldb); reads matrix(m, nrhs, ldb)
  ldb    int; >= max(1, m, n)
  s      real[] out [k]
  rcond  real; screened if rcond != rcond
  rank   int& out
  work   real[] work [lwork]
  lwork  length work; >= max(nrhs, k * (62 + 8 * gelsd_levels(k) + nrhs) + 676)
  iwork  int[] work [query ? 1 : max(1, k * (3 * gelsd_levels(k) + 11))]; keeps 1; queried
  info   info
  @let   k = min(m, n)
  @cost  2 * qr_cost(m, n) + 4 * m * n * nrhs
  @empty k == 0
  @iterates
  @driver

# LAPACK 3.1.1 works on one column of b even when nrhs is 0.
routine ?gelss
  m      int; >= 0
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  b      real[] inout matrix(max(m, n), max(1, nrhs), ldb); reads matrix(m, nrhs, ldb)
  ldb    int; >= max(1, m, n)
  s      real[] out [k]
  rcond  real
  rank   int& out
  work   real[] work [lwork]
  lwork  length work; >= (k == 0 ? 1 : 3 * k + max(2 * k, nrhs, longer))
  info   info
  @let   k = min(m, n)
  # A matrix at least 1.6 times as tall as wide is first made square.
  @let   longer = m >= n && m >= 8 * n / 5 ? n : max(m, n)
  @cost  2 * qr_cost(m, n) + 10 * k * k * k + 4 * m * n * nrhs
  @empty k == 0
  @java  "given more workspace, LAPACK would not leave the singular vectors in a"
      if n > m && n >= 8 * m / 5 && lwork < m * (m + 4) + max(m, 2 * m - 4, nrhs, n - 3 * m)
  @iterates
  @driver

# Its own check of lwork lets through lengths that geqp3 then rejects; this is the documented bound.
routine ?gelsy
  m      int; >= 0
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  b      real[] inout matrix(max(m, n), nrhs, ldb); reads matrix(m, nrhs, ldb)
  ldb    int; >= max(1, m, n)
  jpvt   int[] inout [n]
  rcond  real
  rank   int& out
  work   real[] work [lwork]
  lwork  length work; >= (min(k, nrhs) == 0 ? 1 : max(k + 3 * n + 1, 2 * k + nrhs))
  info   info
  @let   k = min(m, n)
  @cost  qr_cost(m, n) + 4 * m * n * nrhs
  @empty min(k, nrhs) == 0

routine ?gelsx
  m      int; >= 0
  n      int; >= 0
  nrhs   int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  b      real[] inout matrix(max(m, n), nrhs, ldb); reads matrix(m, nrhs, ldb)
  ldb    int; >= max(1, m, n)
  jpvt   int[] inout [n]
  rcond  real
  rank   int& out
  work   real[] work [max(k + 3 * n, 2 * k + nrhs)]
  info   info
  @let   k = min(m, n)
  @cost  qr_cost(m, n) + 4 * m * n * nrhs
  @empty min(k, nrhs) == 0

routine ?gglse
  m      int; >= 0
  n      int; >= 0
  p      int; >= max(0, n - m); <= n
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  b      real[] inout matrix(p, n, ldb)
  ldb    int; >= max(1, p)
  c      real[] inout [m]
  d      real[] inout [p]
  x      real[] out [n]
  work   real[] work [lwork]
  lwork  length work; >= (n == 0 ? 1 : m + n + p)
  info   info
  @cost  qr_cost(m, n) + qr_cost(p, n) + reflect_cost(n, m, p)
  @empty n == 0

routine ?ggglm
  n      int; >= 0
  m      int; >= 0; <= n
  p      int; >= n - m
  a      real[] inout matrix(n, m, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, p, ldb)
  ldb    int; >= max(1, n)
  d      real[] inout [n]
  x      real[] out [m]
  y      real[] out [p]
  work   real[] work [lwork]
  lwork  length work; >= (n == 0 ? 1 : m + n + p)
  info   info
  @cost  qr_cost(n, m) + qr_cost(n, p) + reflect_cost(n, p, m)
  @empty n == 0

routine ?laic1
  job    int
  j      int
  x      real[] in [j]
  sest   real
  w      real[] in [j]
  gamma  real
  sestpr real& out
  s      real& out
  c      real& out
