# The nonsymmetric eigenproblem: drivers, balancing and reduction to Hessenberg form.

# Outside ilo..ihi a balancing vector holds row numbers, as reals.
define balancing_swaps(scale, n, ilo, ihi) =
    all(i, 1, n, (i >= ilo && i <= ihi) || (scale[i] >= 1 && scale[i] < n + 1))

# Up to order 3, the drivers here cost the same with vectors as without. Both calls then stay in
# Java, and give the same eigenvalues to the last bit, as they do on stock netlib.
routine ?geev
  jobvl  flag NV
  jobvr  flag NV
  n      int; >= 0
  a      real[] inout matrix(n, n, lda); whole
  lda    int; >= max(1, n)
  wr     real[] out [n]
  wi     real[] out [n]
  vl     real[] out matrix(n, n, ldvl); if jobvl == 'V'; whole
  ldvl   int; >= 1; >= n if jobvl == 'V'
  vr     real[] out matrix(n, n, ldvr); if jobvr == 'V'; whole
  ldvr   int; >= 1; >= n if jobvr == 'V'
  work   real[] work [lwork]
  lwork  length work; >= max(1, (vectors ? 4 : 3) * n)
  info   info
  @let   vectors = jobvl == 'V' || jobvr == 'V'
  @cost  (vectors && n > 3 ? 26 : 10) * n * n * n
  @iterates info = n
  @kernel partial
  @driver

routine ?geevx
  balanc flag NPSB
  jobvl  flag NV
  jobvr  flag NV
  sense  flag NEVB; require jobvl == 'V' && jobvr == 'V' if sense in "EB"
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  wr     real[] out [n]
  wi     real[] out [n]
  vl     real[] out matrix(n, n, ldvl); if jobvl == 'V'
  ldvl   int; >= 1; >= n if jobvl == 'V'
  vr     real[] out matrix(n, n, ldvr); if jobvr == 'V'
  ldvr   int; >= 1; >= n if jobvr == 'V'
  ilo    int& out
  ihi    int& out
  scale  real[] out [n]
  abnrm  real& out
  rconde real[] out [n]; if sense in "EB"
  rcondv real[] out [n]; if sense in "VB"
  work   real[] work [lwork]
  lwork  length work; >= max(1, (sense in "VB" ? n + 6 : vectors ? 3 : 2) * n)
  iwork  int[] work [2 * n - 2]; if sense in "VB"
  info   info
  @let   vectors = jobvl == 'V' || jobvr == 'V'
  @cost  (n <= 3 ? 10 : sense in "VB" ? 60 : vectors ? 26 : 10) * n * n * n
  @iterates info = n, ilo = 1, ihi = n

routine ?gees
  jobvs  flag NV
  sort   flag NS
  select select 2; if sort == 'S'
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  sdim   int& out
  wr     real[] out [n]
  wi     real[] out [n]
  vs     real[] out matrix(n, n, ldvs); if jobvs == 'V'
  ldvs   int; >= 1; >= n if jobvs == 'V'
  work   real[] work [lwork]
  lwork  length work; >= max(1, 3 * n)
  bwork  bool[] work [n]; if sort == 'S'
  info   info
  @cost  (jobvs == 'V' && n > 3 ? 25 : 15) * n * n * n
  @iterates info = n

# After a query, LAPACK 3.1.1 goes on to solve the problem.
routine ?geesx
  jobvs  flag NV
  sort   flag NS
  select select 2; if sort == 'S'
  sense  flag NEVB; require sense == 'N' || sort == 'S'
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  sdim   int& out
  wr     real[] out [n]
  wi     real[] out [n]
  vs     real[] out matrix(n, n, ldvs); if jobvs == 'V'
  ldvs   int; >= 1; >= n if jobvs == 'V'
  rconde real& out
  rcondv real& out
  work   real[] work [lwork]; library (sense == 'N' ? 1 : n + n * n / 2)
  lwork  length work; >= max(1, 3 * n)
  iwork  int[] work [liwork]; library (sense in "VB" ? n * n / 4 : 1)
  liwork length iwork; >= 1
  bwork  bool[] work [n]; if sort == 'S'
  info   info
  @cost  (jobvs == 'V' && n > 3 ? 25 : 15) * n * n * n
  @answers
  @iterates info = n

routine ?gebal
  job    flag NPSB
  n      int; >= 0
  a      real[] inout matrix(n, n, lda); if job != 'N'
  lda    int; >= max(1, n)
  ilo    int& out
  ihi    int& out
  scale  real[] out [n]
  info   info
  @cost  10 * n * n
  @iterates info = 0, ilo = 1, ihi = n

routine ?gebak
  job    flag NPSB
  side   flag LR
  n      int; >= 0
  ilo    int; >= 1; <= max(1, n)
  ihi    int; >= min(ilo, n); <= n
  scale  real[] in [n]; require balancing_swaps(scale, n, ilo, ihi) if job in "PB"
  m      int; >= 0
  v      real[] inout matrix(n, m, ldv)
  ldv    int; >= max(1, n)
  info   info
  @empty job == 'N' || min(m, n) == 0

routine ?gehrd
  n      int; >= 0
  ilo    int; >= 1; <= max(1, n)
  ihi    int; >= min(ilo, n); <= n
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  tau    real[] out [n - 1]
  work   real[] work [lwork]
  lwork  length work; >= max(1, n)
  info   info
  @cost  10 * n * (ihi - ilo) * (ihi - ilo) / 3

routine ?gehd2
  n      int; >= 0
  ilo    int; >= 1; <= max(1, n)
  ihi    int; >= min(ilo, n); <= n
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  tau    real[] out [ihi - 1]
  work   real[] work [n]
  info   info
  @cost  10 * n * (ihi - ilo) * (ihi - ilo) / 3
  @empty ihi <= ilo

routine ?lahr2
  n      int
  k      int; >= 0 if n > 1; <= n - 1 if n > 1
  nb     int; >= 1 if n > 1; <= n - k if n > 1
  a      real[] inout matrix(n, n - k + 1, lda)
  lda    int; >= n
  tau    real[] out [nb]
  t      real[] out diagonals(nb, nb, 0, nb, ldt)
  ldt    int; >= nb if n > 1
  y      real[] out matrix(n, nb, ldy)
  ldy    int; >= n
  @cost  2 * n * (n - k) * nb
  @empty n <= 1

routine ?lahrd
  n      int
  k      int; >= 0 if n > 1; <= n - 1 if n > 1
  nb     int; >= 1 if n > 1; <= n - k if n > 1
  a      real[] inout matrix(n, n - k + 1, lda)
  lda    int; >= n
  tau    real[] out [nb]
  t      real[] out diagonals(nb, nb, 0, nb, ldt)
  ldt    int; >= nb if n > 1
  y      real[] out matrix(n, nb, ldy)
  ldy    int; >= n
  @cost  2 * n * (n - k) * nb
  @empty n <= 1
