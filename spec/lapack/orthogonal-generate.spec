# Forming the orthogonal matrix that a factorization or reduction left as reflectors.

routine ?orgqr
  m      int; >= 0
  n      int; >= 0; <= m
  k      int; >= 0; <= n
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  tau    real[] in [k]
  work   real[] work [lwork]
  lwork  length work; >= max(1, n)
  info   info
  @cost  m * n * (2 * k + 1)
  @driver
  @kernel partial

routine ?org2r
  m      int; >= 0
  n      int; >= 0; <= m
  k      int; >= 0; <= n
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] in [k]
  work   real[] work [n]; if k > 0
  info   info
  @cost  m * n * (2 * k + 1)

routine ?orgql
  m      int; >= 0
  n      int; >= 0; <= m
  k      int; >= 0; <= n
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] in [k]
  work   real[] work [lwork]
  lwork  length work; >= max(1, n)
  info   info
  @cost  m * n * (2 * k + 1)
  @kernel partial

routine ?org2l
  m      int; >= 0
  n      int; >= 0; <= m
  k      int; >= 0; <= n
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] in [k]
  work   real[] work [n]; if k > 0
  info   info
  @cost  m * n * (2 * k + 1)

routine ?orglq
  m      int; >= 0
  n      int; >= m
  k      int; >= 0; <= m
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  tau    real[] in [k]
  work   real[] work [lwork]
  lwork  length work; >= max(1, m)
  info   info
  @cost  m * n * (2 * k + 1)
  @driver
  @kernel partial

routine ?orgl2
  m      int; >= 0
  n      int; >= m
  k      int; >= 0; <= m
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] in [k]
  work   real[] work [m]; if k > 0
  info   info
  @cost  m * n * (2 * k + 1)

routine ?orgrq
  m      int; >= 0
  n      int; >= m
  k      int; >= 0; <= m
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] in [k]
  work   real[] work [lwork]
  lwork  length work; >= max(1, m)
  info   info
  @cost  m * n * (2 * k + 1)
  @kernel partial

routine ?orgr2
  m      int; >= 0
  n      int; >= m
  k      int; >= 0; <= m
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] in [k]
  work   real[] work [m]; if k > 0
  info   info
  @cost  m * n * (2 * k + 1)

routine ?orgbr
  vect   flag QP
  m      int; >= 0
  n      int; >= 0; require vect == 'Q' ? n <= m && n >= min(m, k) : m <= n && m >= min(n, k)
  k      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] in [min(vect == 'Q' ? m : n, k)]
  work   real[] work [lwork]
  lwork  length work; >= max(1, min(m, n))
  info   info
  @cost  m * n * (2 * min(m, n, k) + 1)

routine ?orghr
  n      int; >= 0
  ilo    int; >= 1; <= max(1, n)
  ihi    int; >= min(ilo, n); <= n
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  tau    real[] in [ihi - 1]; if ihi > ilo
  work   real[] work [lwork]
  lwork  length work; >= max(1, ihi - ilo)
  info   info
  @cost  n * n + 4 * (ihi - ilo) * (ihi - ilo) * (ihi - ilo) / 3

routine ?orgtr
  uplo   flag UL
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  tau    real[] in [n - 1]
  work   real[] work [lwork]
  lwork  length work; >= max(1, n - 1)
  info   info
  @cost  4 * n * n * n / 3

routine ?opgtr
  uplo   flag UL
  n      int; >= 0
  ap     real[] in [packed(n)]
  tau    real[] in [n - 1]
  q      real[] out matrix(n, n, ldq)
  ldq    int; >= max(1, n)
  work   real[] work [n - 1]
  info   info
  @cost  4 * n * n * n / 3
