# Orthogonal factorizations: QR, LQ, QL, RQ, pivoted, trapezoidal and generalized.

define qr_cost(m, n) = 2 * min(m, n) * min(m, n) * (3 * max(m, n) - min(m, n)) / 3

routine ?geqrf
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  tau    real[] out [min(m, n)]
  work   real[] work [lwork]
  lwork  length work; >= max(1, n)
  info   info
  @cost  qr_cost(m, n)
  @gpu
  @driver
  @kernel partial

routine ?geqr2
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] out [min(m, n)]
  work   real[] work [n]; if min(m, n) > 0
  info   info
  @cost  qr_cost(m, n)

routine ?gelqf
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  tau    real[] out [min(m, n)]
  work   real[] work [lwork]
  lwork  length work; >= max(1, m)
  info   info
  @cost  qr_cost(m, n)
  @driver
  @kernel partial

routine ?gelq2
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] out [min(m, n)]
  work   real[] work [m]; if min(m, n) > 0
  info   info
  @cost  qr_cost(m, n)

routine ?geqlf
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  tau    real[] out [min(m, n)]
  work   real[] work [lwork]
  lwork  length work; >= max(1, n)
  info   info
  @cost  qr_cost(m, n)
  @kernel partial

routine ?geql2
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] out [min(m, n)]
  work   real[] work [n]; if min(m, n) > 0
  info   info
  @cost  qr_cost(m, n)

routine ?gerqf
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  tau    real[] out [min(m, n)]
  work   real[] work [lwork]
  lwork  length work; >= max(1, m)
  info   info
  @cost  qr_cost(m, n)
  @kernel partial

routine ?gerq2
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  tau    real[] out [min(m, n)]
  work   real[] work [m]; if min(m, n) > 0
  info   info
  @cost  qr_cost(m, n)

routine ?geqp3
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  jpvt   int[] inout [n]
  tau    real[] out [min(m, n)]
  work   real[] work [lwork]
  lwork  length work; >= (min(m, n) == 0 ? 1 : 3 * n + 1)
  info   info
  @cost  qr_cost(m, n)
  @empty min(m, n) == 0
  @kernel partial

routine ?geqpf
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  jpvt   int[] inout [n]
  tau    real[] out [min(m, n)]
  work   real[] work [3 * n]; if m > 0
  info   info
  @cost  qr_cost(m, n)

routine ?laqp2
  m      int; >= 0
  n      int; >= 0
  offset int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= m
  jpvt   int[] inout [n]
  tau    real[] out [steps]
  vn1    real[] inout [n]
  vn2    real[] inout [n]
  work   real[] work [n]
  @let   steps = min(m - offset, n)
  @cost  qr_cost(m - offset, n)
  @empty steps <= 0

routine ?laqps
  m      int; >= 0
  n      int; >= 0
  offset int; >= 0; <= m
  nb     int; >= 0; <= min(m - offset, n)
  kb     int& out
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  jpvt   int[] inout [n]
  tau    real[] out [nb]
  vn1    real[] inout [n]
  vn2    real[] inout [n]
  auxv   real[] work [nb]
  f      real[] inout matrix(n, nb, ldf)
  ldf    int; >= max(1, n)
  @cost  4 * (m - offset) * n * nb
  @empty nb == 0

routine ?tzrzf
  m      int; >= 0
  n      int; >= m
  a      real[] inout matrix(m, n, lda); if m < n
  lda    int; >= max(1, m)
  tau    real[] out [m]
  work   real[] work [lwork]
  lwork  length work; >= max(1, m)
  info   info
  @cost  2 * m * m * (n - m)

routine ?tzrqf
  m      int; >= 0
  n      int; >= m
  a      real[] inout matrix(m, n, lda); if m < n
  lda    int; >= max(1, m)
  tau    real[] out [m]
  info   info
  @cost  2 * m * m * (n - m)

routine ?latrz
  m      int; >= 0
  n      int; >= m
  l      int; >= 0 if reduces; <= n if reduces
  a      real[] inout matrix(m, n, lda); if reduces
  lda    int; >= m
  tau    real[] out [m]
  work   real[] work [m]; if reduces
  @let   reduces = m > 0 && m < n
  @cost  2 * m * m * (reduces ? l : 0)
  @empty m == 0

routine ?ggqrf
  n      int; >= 0
  m      int; >= 0
  p      int; >= 0
  a      real[] inout matrix(n, m, lda)
  lda    int; >= max(1, n)
  taua   real[] out [min(n, m)]
  b      real[] inout matrix(n, p, ldb)
  ldb    int; >= max(1, n)
  taub   real[] out [min(n, p)]
  work   real[] work [lwork]
  lwork  length work; >= max(1, n, m, p)
  info   info
  @cost  qr_cost(n, m) + qr_cost(n, p) + reflect_cost(n, p, min(n, m))

routine ?ggrqf
  m      int; >= 0
  p      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  taua   real[] out [min(m, n)]
  b      real[] inout matrix(p, n, ldb)
  ldb    int; >= max(1, p)
  taub   real[] out [min(p, n)]
  work   real[] work [lwork]
  lwork  length work; >= max(1, m, p, n)
  info   info
  @cost  qr_cost(m, n) + qr_cost(p, n) + reflect_cost(n, p, min(m, n))
