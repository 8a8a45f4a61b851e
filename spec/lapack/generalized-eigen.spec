# The generalized nonsymmetric eigenproblem: drivers, balancing, reduction and QZ iteration.

routine ?ggev
  jobvl  flag NV
  jobvr  flag NV
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  alphar real[] out [n]
  alphai real[] out [n]
  beta   real[] out [n]
  vl     real[] out matrix(n, n, ldvl); if jobvl == 'V'
  ldvl   int; >= 1; >= n if jobvl == 'V'
  vr     real[] out matrix(n, n, ldvr); if jobvr == 'V'
  ldvr   int; >= 1; >= n if jobvr == 'V'
  work   real[] work [lwork]
  lwork  length work; >= max(1, 8 * n)
  info   info
  @cost  (jobvl == 'V' || jobvr == 'V' ? 66 : 30) * n * n * n
  @iterates info = n

routine ?gegv
  jobvl  flag NV
  jobvr  flag NV
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  alphar real[] out [n]
  alphai real[] out [n]
  beta   real[] out [n]
  vl     real[] out matrix(n, n, ldvl); if jobvl == 'V'
  ldvl   int; >= 1; >= n if jobvl == 'V'
  vr     real[] out matrix(n, n, ldvr); if jobvr == 'V'
  ldvr   int; >= 1; >= n if jobvr == 'V'
  work   real[] work [lwork]
  lwork  length work; >= max(1, 8 * n)
  info   info
  @cost  (jobvl == 'V' || jobvr == 'V' ? 66 : 30) * n * n * n
  @iterates info = n

routine ?ggevx
  balanc flag NPSB
  jobvl  flag NV
  jobvr  flag NV
  sense  flag NEVB
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  alphar real[] out [n]
  alphai real[] out [n]
  beta   real[] out [n]
  vl     real[] out matrix(n, n, ldvl); if jobvl == 'V'
  ldvl   int; >= 1; >= n if jobvl == 'V'
  vr     real[] out matrix(n, n, ldvr); if jobvr == 'V'
  ldvr   int; >= 1; >= n if jobvr == 'V'
  ilo    int& out
  ihi    int& out
  lscale real[] out [n]
  rscale real[] out [n]
  abnrm  real& out
  bbnrm  real& out
  rconde real[] out [n]; if sense in "EB"
  rcondv real[] out [n]; if sense in "VB"
  work   real[] work [lwork]
  lwork  length work; >= (n == 0 ? 1 : sense in "VB" ? 2 * n * (n + 4) + 16 : per_row * n)
  iwork  int[] work [n + 6]; if sense in "VB" && n > 0
  bwork  bool[] work [n]; if sense != 'N'
  info   info
  @let   vectors = jobvl == 'V' || jobvr == 'V'
  @let   per_row = sense == 'E' ? 10 : vectors || balanc in "SB" ? 6 : 2
  @cost  (sense in "VB" ? 150 : vectors ? 66 : 30) * n * n * n
  @iterates info = n, ilo = 1, ihi = n

routine ?gges
  jobvsl flag NV
  jobvsr flag NV
  sort   flag NS
  selctg select 3; if sort == 'S'
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  sdim   int& out
  alphar real[] out [n]
  alphai real[] out [n]
  beta   real[] out [n]
  vsl    real[] out matrix(n, n, ldvsl); if jobvsl == 'V'
  ldvsl  int; >= 1; >= n if jobvsl == 'V'
  vsr    real[] out matrix(n, n, ldvsr); if jobvsr == 'V'
  ldvsr  int; >= 1; >= n if jobvsr == 'V'
  work   real[] work [lwork]
  lwork  length work; >= (n == 0 ? 1 : max(8 * n, 6 * n + 16))
  bwork  bool[] work [n]; if sort == 'S'
  info   info
  @cost  (jobvsl == 'V' || jobvsr == 'V' ? 66 : 30) * n * n * n
  @iterates info = n

# Its query leaves out the 2 * n + 1 elements that it needs beside tgsen's n * n / 2.
routine ?ggesx
  jobvsl flag NV
  jobvsr flag NV
  sort   flag NS
  selctg select 3; if sort == 'S'
  sense  flag NEVB; require sense == 'N' || sort == 'S'
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  sdim   int& out
  alphar real[] out [n]
  alphai real[] out [n]
  beta   real[] out [n]
  vsl    real[] out matrix(n, n, ldvsl); if jobvsl == 'V'
  ldvsl  int; >= 1; >= n if jobvsl == 'V'
  vsr    real[] out matrix(n, n, ldvsr); if jobvsr == 'V'
  ldvsr  int; >= 1; >= n if jobvsr == 'V'
  rconde real[] out [2]; if sense in "EB" && n > 0
  rcondv real[] out [2]; if sense in "VB" && n > 0
  work   real[] work [lwork]; library (sense == 'N' ? 1 : n * n / 2 + 2 * n + 1)
  lwork  length work; >= (n == 0 ? 1 : max(8 * n, 6 * n + 16))
  iwork  int[] work [liwork]
  liwork length iwork; >= (sense == 'N' || n == 0 ? 1 : n + 6)
  bwork  bool[] work [n]; if sort == 'S'
  info   info
  @cost  (jobvsl == 'V' || jobvsr == 'V' ? 66 : 30) * n * n * n
  @iterates info = n

routine ?gegs
  jobvsl flag NV
  jobvsr flag NV
  n      int; >= 0
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  alphar real[] out [n]
  alphai real[] out [n]
  beta   real[] out [n]
  vsl    real[] out matrix(n, n, ldvsl); if jobvsl == 'V'
  ldvsl  int; >= 1; >= n if jobvsl == 'V'
  vsr    real[] out matrix(n, n, ldvsr); if jobvsr == 'V'
  ldvsr  int; >= 1; >= n if jobvsr == 'V'
  work   real[] work [lwork]
  lwork  length work; >= max(1, 4 * n)
  info   info
  @cost  (jobvsl == 'V' || jobvsr == 'V' ? 66 : 30) * n * n * n
  @iterates info = n

routine ?ggbal
  job    flag NPSB
  n      int; >= 0
  a      real[] inout matrix(n, n, lda); if job != 'N' && n > 1
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb); if job != 'N' && n > 1
  ldb    int; >= max(1, n)
  ilo    int& out
  ihi    int& out
  lscale real[] out [n]
  rscale real[] out [n]
  work   real[] work [6 * n]; if job in "SB" && n > 1
  info   info
  @cost  50 * n * n

routine ?ggbak
  job    flag NPSB
  side   flag LR
  n      int; >= 0
  ilo    int; >= 1; <= 1 if n == 0 && ihi == 0
  ihi    int; >= ilo if n > 0; <= n if n > 0; require ihi == 0 if n == 0 && ilo == 1
  lscale real[] in [n]; if side == 'L';
      require balancing_swaps(lscale, n, ilo, ihi) if side == 'L' && job in "PB"
  rscale real[] in [n]; if side == 'R';
      require balancing_swaps(rscale, n, ilo, ihi) if side == 'R' && job in "PB"
  m      int; >= 0
  v      real[] inout matrix(n, m, ldv)
  ldv    int; >= max(1, n)
  info   info
  @empty job == 'N' || min(m, n) == 0

# Older plane rotations never return on an infinity.
routine ?gghrd
  compq  flag NIV
  compz  flag NIV
  n      int; >= 0
  ilo    int; >= 1
  ihi    int; >= ilo - 1; <= n
  a      real[] inout matrix(n, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb); reads diagonals(n, n, 0, n, ldb)
  ldb    int; >= max(1, n)
  q      real[] inout matrix(n, n, ldq); if compq != 'N'; given compq == 'V'
  ldq    int; >= 1; >= n if compq != 'N'
  z      real[] inout matrix(n, n, ldz); if compz != 'N'; given compz == 'V'
  ldz    int; >= 1; >= n if compz != 'N'
  info   info
  @cost  n * n + 14 * n * (ihi - ilo) * (ihi - ilo)
  @iterates info = 0

# The bulges pass through three diagonals under h's main one and two under t's, taken to be zero.
routine ?hgeqz
  job    flag ES
  compq  flag NIV
  compz  flag NIV
  n      int; >= 0
  ilo    int; >= 1
  ihi    int; >= ilo - 1; <= n
  h      real[] inout matrix(n, n, ldh); reads diagonals(n, n, 3, n, ldh)
  ldh    int; >= n
  t      real[] inout matrix(n, n, ldt); reads diagonals(n, n, 2, n, ldt)
  ldt    int; >= n
  alphar real[] out [n]
  alphai real[] out [n]
  beta   real[] out [n]
  q      real[] inout matrix(n, n, ldq); if compq != 'N'; given compq == 'V'
  ldq    int; >= 1; >= n if compq != 'N'
  z      real[] inout matrix(n, n, ldz); if compz != 'N'; given compz == 'V'
  ldz    int; >= 1; >= n if compz != 'N'
  work   real[] work [lwork]
  lwork  length work; >= max(1, n)
  info   info
  @cost  n * n + 40 * n * (ihi - ilo) * (ihi - ilo)
  @iterates info = max(1, ihi)
