# Working on a real Schur form: eigenvectors, reordering, condition numbers and Sylvester equations.

# The small solvers under these routines pick pivots by comparison, so a NaN leaves them with an
# unset index, and older plane rotations never return on an infinity. Hence @iterates.

define subdiagonal(t, j, ld) = t[j + 1 + (j - 1) * ld]

# The 2 by 2 blocks do not overlap. If they did, walks up and down the diagonal would disagree.
define quasi_triangular(t, n, ld) =
    all(j, 1, n - 2, subdiagonal(t, j, ld) == 0 || subdiagonal(t, j + 1, ld) == 0)

# How many eigenvalues are selected, when either one of a block selects both.
define selected_columns(select, t, n, ld) =
    sum(j, 1, n, select[j]
        || (j < n && subdiagonal(t, j, ld) != 0 && select[j + 1])
        || (j > 1 && subdiagonal(t, j - 1, ld) != 0 && select[j - 1]) ? 1 : 0)

# The size of the block that couples the selected eigenvalues with the others.
define coupling(select, t, n, ld) =
    selected_columns(select, t, n, ld) * (n - selected_columns(select, t, n, ld))

routine ?trevc
  side   flag RLB
  howmny flag ABS
  select bool[] inout [n]; if howmny == 'S'
  n      int; >= 0
  t      real[] in diagonals(n, n, 1, n, ldt); require quasi_triangular(t, n, ldt)
  ldt    int; >= max(1, n)
  vl     real[] inout matrix(n, columns, ldvl); if side != 'R'; given howmny == 'B'
  ldvl   int; >= 1; >= n if side != 'R'
  vr     real[] inout matrix(n, columns, ldvr); if side != 'L'; given howmny == 'B'
  ldvr   int; >= 1; >= n if side != 'L'
  mm     int; >= 0; >= n if howmny != 'S';
      >= selected_columns(select, t, n, ldt) if howmny == 'S'
  m      int& out
  work   real[] work [3 * n]
  info   info
  @let   columns = howmny == 'S' ? min(mm, n) : n
  @cost  2 * n * n * (columns + 1)
  @iterates info = 0

routine ?trexc
  compq  flag NV
  n      int; >= 0
  t      real[] inout matrix(n, n, ldt); require quasi_triangular(t, n, ldt)
  ldt    int; >= max(1, n)
  q      real[] inout matrix(n, n, ldq); if compq == 'V'
  ldq    int; >= 1; >= n if compq == 'V'
  ifst   int& inout; >= 1; <= n
  ilst   int& inout; >= 1; <= n
  work   real[] work [n]
  info   info
  @cost  n * n + 24 * n * abs(ifst - ilst)
  @iterates

# LAPACK documents liwork = -1 as a query, but rejects it unless lwork is -1 too.
routine ?trsen
  job    flag NEVB
  compq  flag NV
  select bool[] in [n]
  n      int; >= 0
  t      real[] inout matrix(n, n, ldt); require quasi_triangular(t, n, ldt)
  ldt    int; >= max(1, n)
  q      real[] inout matrix(n, n, ldq); if compq == 'V'
  ldq    int; >= 1; >= n if compq == 'V'
  wr     real[] out [n]
  wi     real[] out [n]
  m      int& out
  s      real& out
  sep    real& out
  work   real[] work [lwork]; library (job == 'N' ? 1 : n * n / 2)
  lwork  length work; >= (job == 'N' ? max(1, n) : 1);
      >= (job == 'E' ? 1 : 2) * coupling(select, t, n, ldt) if job != 'N'
  iwork  int[] work [liwork]; library (job in "VB" ? n * n / 4 : 1)
  liwork length iwork; >= 1; >= coupling(select, t, n, ldt) if job in "VB"
  info   info
  @cost  4 * n * n * n
  @answers
  @iterates

routine ?trsna
  job    flag EVB
  howmny flag AS
  select bool[] in [n]; if howmny == 'S'
  n      int; >= 0
  t      real[] in matrix(n, n, ldt); require quasi_triangular(t, n, ldt)
  ldt    int; >= max(1, n)
  vl     real[] in matrix(n, columns, ldvl); if job != 'V'
  ldvl   int; >= 1; >= n if job != 'V'
  vr     real[] in matrix(n, columns, ldvr); if job != 'V'
  ldvr   int; >= 1; >= n if job != 'V'
  s      real[] out [columns]; if job != 'V'
  sep    real[] out [columns]; if job != 'E'
  mm     int; >= 0; >= n if howmny != 'S';
      >= selected_columns(select, t, n, ldt) if howmny == 'S'
  m      int& out
  # Some vectors run on from one column of work into the next, across the rows beyond n.
  work   real[] work [ldwork * (n + 5) + n]; if job != 'E' && n > 1
  ldwork int; >= 1; >= n if job != 'E'
  iwork  int[] work [2 * n - 2]; if job != 'E'
  info   info
  @let   columns = howmny == 'S' ? min(mm, n) : n
  @cost  n * n + (job == 'E' ? 6 : 20 * n) * n * columns
  @iterates info = 0

routine ?trsyl
  trana  flag NTC
  tranb  flag NTC
  isgn   int; require abs(isgn) == 1
  m      int; >= 0
  n      int; >= 0
  a      real[] in matrix(m, m, lda)
  lda    int; >= max(1, m)
  b      real[] in matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  scale  real& out
  info   info
  @cost  m * n * (m + n)
  @empty min(m, n) == 0
  @iterates

routine ?laexc
  wantq  bool
  n      int; >= 0
  t      real[] inout matrix(n, n, ldt)
  ldt    int; >= n
  q      real[] inout matrix(n, n, ldq); if wantq
  ldq    int; >= n if wantq
  j1     int; >= 1 if swaps
  n1     int; >= 0; <= 2
  n2     int; >= 0; <= 2; <= n + 1 - j1 - n1 if swaps
  work   real[] work [n]
  info   info
  @let   swaps = min(n, n1, n2) > 0 && j1 + n1 <= n
  @cost  24 * n
  @empty !swaps
  @iterates

routine ?laqtr
  ltran  bool
  lreal  bool
  n      int; >= 0
  t      real[] in matrix(n, n, ldt)
  ldt    int; >= n
  b      real[] in [n]; if !lreal
  w      real; screened if !lreal
  scale  real& out
  x      real[] inout [lreal ? n : 2 * n]
  work   real[] work [n]
  info   info
  @empty n == 0
  @iterates

routine ?lasy2
  ltranl bool
  ltranr bool
  isgn   int
  n1     int; >= 0; <= 2
  n2     int; >= 0; <= 2
  tl     real[] in matrix(n1, n1, ldtl)
  ldtl   int; >= n1
  tr     real[] in matrix(n2, n2, ldtr)
  ldtr   int; >= n2
  b      real[] in matrix(n1, n2, ldb)
  ldb    int; >= n1
  scale  real& out
  x      real[] out matrix(n1, n2, ldx)
  ldx    int; >= n1
  xnorm  real& out
  info   info
  @empty min(n1, n2) == 0
  @iterates

routine ?laln2
  ltrans bool
  na     int; >= 1; <= 2
  nw     int; >= 1; <= 2
  smin   real; screened
  ca     real
  a      real[] in matrix(na, na, lda)
  lda    int; >= na
  d1     real
  d2     real
  b      real[] in matrix(na, nw, ldb)
  ldb    int; >= na
  wr     real
  wi     real
  x      real[] out matrix(na, nw, ldx)
  ldx    int; >= na
  scale  real& out
  xnorm  real& out
  info   info
  @iterates

routine ?lanv2
  a      real& inout
  b      real& inout
  c      real& inout
  d      real& inout
  rt1r   real& out
  rt1i   real& out
  rt2r   real& out
  rt2i   real& out
  cs     real& out
  sn     real& out

routine ?ladiv
  a      real
  b      real
  c      real
  d      real
  p      real& out
  q      real& out

routine ?lapy2
  x      real
  y      real
  @returns real

routine ?lapy3
  x      real
  y      real
  z      real
  @returns real
