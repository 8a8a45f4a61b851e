# Elementary and block reflectors; nq is a reflector's order and nw is c's other size.

routine ?larfg
  n      int
  alpha  real& inout
  x      real[] inout vector(n - 1, incx)
  incx   int
  tau    real& out
  @empty n <= 1 || incx <= 0

routine ?larf
  side   flag any
  m      int; >= 0
  n      int; >= 0
  v      real[] in vector(nq, incv)
  incv   int; != 0 if tau != 0
  tau    real
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m) if tau != 0
  work   real[] work [nw]
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  4 * m * n
  @empty tau == 0 || min(m, n) == 0
  @java  "today's LAPACK misplaces a backward v that ends in zeros" if incv < 0
  @java  "today's LAPACK reads before the start of c when v is all zeros"
      if all(i, 1, nq, v[1 + (i - 1) * abs(incv)] == 0)

routine ?larfx
  side   flag any
  m      int; >= 0
  n      int; >= 0
  v      real[] in [nq]
  tau    real
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m) if tau != 0
  work   real[] work [nw]; if nq > 10
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  4 * m * n
  @empty tau == 0 || nq == 0
  @java  "today's LAPACK reads before the start of c when v is all zeros"
      if all(i, 1, nq, v[i] == 0)

routine ?larft
  direct flag any
  storev flag any
  n      int; >= 0
  k      int; >= 0; <= n if n > 0
  v      real[] restored matrix(rows, storev == 'C' ? k : n, ldv)
  ldv    int; >= rows if min(n, k) > 0
  tau    real[] in [k]
  t      real[] out diagonals(k, k, direct == 'F' ? 0 : k, direct == 'F' ? k : 0, ldt)
  ldt    int; >= k if n > 0
  @let   rows = storev == 'C' ? n : k
  @cost  n * k * k
  @empty min(n, k) == 0

routine ?larfb
  side   flag any
  trans  flag NTC
  direct flag any
  storev flag any
  m      int
  n      int
  k      int; >= 0 if acts; <= nq if acts
  v      real[] in matrix(rows, storev == 'C' ? k : nq, ldv)
  ldv    int; >= max(1, rows) if acts
  t      real[] in diagonals(k, k, direct == 'F' ? 0 : k, direct == 'F' ? k : 0, ldt)
  ldt    int; >= max(1, k) if acts
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= m if acts
  work   real[] work matrix(nw, k, ldwork); if acts
  ldwork int; >= nw if acts
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @let   rows = storev == 'C' ? nq : k
  @let   acts = min(m, n) > 0 && side in "LR" && storev in "CR"
  @cost  4 * m * n * k
  @empty !acts || k == 0

# It always works on c's first row or column, so there must be one.
routine ?larz
  side   flag any
  m      int; >= 0; >= 1 if acts
  n      int; >= 0; >= 1 if acts
  l      int; >= 0; <= nq
  v      real[] in vector(l, incv)
  incv   int; != 0 if tau != 0
  tau    real
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m) if tau != 0
  work   real[] work [nw]
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @let   acts = tau != 0 && nw > 0
  @cost  4 * (l + 1) * nw
  @empty !acts

routine ?larzt
  direct flag B
  storev flag R
  n      int; >= 0
  k      int; >= 0
  v      real[] in matrix(k, n, ldv)
  ldv    int; >= k
  tau    real[] in [k]
  # With n = 0 it reads what lay under the diagonal.
  t      real[] inout diagonals(k, k, k, 0, ldt); given n == 0
  ldt    int; >= k
  @cost  n * k * k
  @empty k == 0

routine ?larzb
  side   flag any
  trans  flag NTC
  direct flag any; require direct == 'B' if min(m, n) > 0
  storev flag any; require storev == 'R' if min(m, n) > 0
  m      int
  n      int
  k      int; >= 0 if acts; <= nq if acts
  l      int; >= 0 if acts; <= nq if acts
  v      real[] in matrix(k, l, ldv)
  ldv    int; >= max(1, k) if acts && l > 0
  t      real[] in diagonals(k, k, k, 0, ldt)
  ldt    int; >= max(1, k) if acts
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= m if acts
  work   real[] work matrix(nw, k, ldwork); if acts
  ldwork int; >= nw if acts
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @let   acts = min(m, n) > 0 && side in "LR"
  @cost  nw * k * (4 * l + k)
  @empty !acts || k == 0

routine ?latzm
  side   flag any
  m      int; >= 0
  n      int; >= 0
  v      real[] in vector(nq - 1, incv)
  incv   int; != 0 if acts
  tau    real
  c1     real[] inout matrix(side == 'L' ? 1 : m, side == 'L' ? n : 1, ldc)
  c2     real[] inout matrix(rows, side == 'L' ? n : n - 1, ldc)
  ldc    int; >= max(1, rows) if acts
  work   real[] work [nw]
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @let   rows = side == 'L' ? m - 1 : m
  @let   acts = tau != 0 && min(m, n) > 0 && side in "LR"
  @cost  4 * m * n
  @empty !acts
