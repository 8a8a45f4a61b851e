# Working on a generalized Schur form. The reasons for @iterates are those in schur.spec.

# Where s has a 2 by 2 block, p's is diagonal and not singular.
define standard_blocks(s, lds, p, ldp, n) =
    all(j, 1, n - 1, subdiagonal(s, j, lds) == 0
        || (p[j + (j - 1) * ldp] != 0 && p[j + 1 + j * ldp] != 0 && p[j + j * ldp] == 0))

routine ?tgevc
  side   flag RLB
  howmny flag ABS
  select bool[] in [n]; if howmny == 'S'
  n      int; >= 0
  s      real[] in diagonals(n, n, 1, n, lds); require quasi_triangular(s, n, lds)
  lds    int; >= max(1, n)
  p      real[] in diagonals(n, n, 1, n, ldp); require standard_blocks(s, lds, p, ldp, n)
  ldp    int; >= max(1, n)
  vl     real[] inout matrix(n, columns, ldvl); if side != 'R'; given howmny == 'B'
  ldvl   int; >= 1; >= n if side != 'R'
  vr     real[] inout matrix(n, columns, ldvr); if side != 'L'; given howmny == 'B'
  ldvr   int; >= 1; >= n if side != 'L'
  mm     int; >= 0; >= n if howmny != 'S';
      >= selected_columns(select, s, n, lds) if howmny == 'S'
  m      int& out
  work   real[] work [6 * n]
  info   info
  @let   columns = howmny == 'S' ? min(mm, n) : n
  @cost  4 * n * n * (columns + 1)
  @iterates

routine ?tgexc
  wantq  bool
  wantz  bool
  n      int; >= 0
  a      real[] inout matrix(n, n, lda); require quasi_triangular(a, n, lda)
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  q      real[] inout matrix(n, n, ldq); if wantq
  ldq    int; >= 1; >= n if wantq
  z      real[] inout matrix(n, n, ldz); if wantz
  ldz    int; >= 1; >= n if wantz
  ifst   int& inout; >= 1; <= n
  ilst   int& inout; >= 1; <= n
  work   real[] work [lwork]
  lwork  length work; >= (n <= 1 ? 1 : 4 * n + 16)
  info   info
  @cost  n * n + 48 * n * abs(ifst - ilst)
  @iterates

# A block of order 2 that is really two of order 1 overruns a local array in older LAPACKs.
routine ?tgex2
  wantq  bool
  wantz  bool
  n      int
  a      real[] inout matrix(n, n, lda);
      require n1 == 1 || subdiagonal(a, j1, lda) != 0;
      require n2 == 1 || subdiagonal(a, j1 + n1, lda) != 0
  lda    int; >= n
  b      real[] inout matrix(n, n, ldb)
  ldb    int; >= n
  q      real[] inout matrix(n, n, ldq); if wantq
  ldq    int; >= n if wantq
  z      real[] inout matrix(n, n, ldz); if wantz
  ldz    int; >= n if wantz
  j1     int; >= 1 if swaps
  n1     int; <= 2
  n2     int; <= 2; <= n + 1 - j1 - n1 if swaps
  work   real[] work [lwork]
  lwork  int; >= (n1 + n2) * max(n, 2 * (n1 + n2)) if swaps
  info   info
  @let   swaps = n > 1 && min(n1, n2) > 0 && n1 <= n && j1 + n1 <= n
  @cost  48 * n
  @empty !swaps
  @iterates

# The length that it asks for leaves nothing for tgsyl, which wants one element.
routine ?tgsen
  ijob   int; >= 0; <= 5
  wantq  bool
  wantz  bool
  select bool[] in [n]; queried
  n      int; >= 0
  a      real[] inout matrix(n, n, lda); require quasi_triangular(a, n, lda); queried
  lda    int; >= max(1, n)
  b      real[] inout matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  alphar real[] out [n]
  alphai real[] out [n]
  beta   real[] out [n]
  q      real[] inout matrix(n, n, ldq); if wantq
  ldq    int; >= 1; >= n if wantq
  z      real[] inout matrix(n, n, ldz); if wantz
  ldz    int; >= 1; >= n if wantz
  m      int& out
  pl     real& out
  pr     real& out
  # With ijob = 1, F2J passes the first element on to tgsyl.
  dif    real[] out [min(ijob, 2)]
  work   real[] work [lwork]; library (ijob == 0 ? 1 : n * n / 2 + 1)
  lwork  length work; >= 4 * n + 16;
      >= (ijob == 3 || ijob == 5 ? 4 : 2) * coupling(select, a, n, lda) if ijob > 0
  iwork  int[] work [liwork]
  liwork length iwork; >= (ijob == 0 ? 1 : n + 6);
      >= 2 * coupling(select, a, n, lda) if ijob == 3 || ijob == 5
  info   info
  @cost  10 * n * n * n
  @iterates

# F2J's query reads select and a, although the answer does not depend on them.
routine ?tgsna
  job    flag EVB
  howmny flag AS
  select bool[] in [n]; if howmny == 'S'
  n      int; >= 0
  a      real[] in matrix(n, n, lda); require quasi_triangular(a, n, lda)
  lda    int; >= max(1, n)
  b      real[] in matrix(n, n, ldb)
  ldb    int; >= max(1, n)
  vl     real[] in matrix(n, columns, ldvl); if job != 'V'
  ldvl   int; >= n if job != 'V'
  vr     real[] in matrix(n, columns, ldvr); if job != 'V'
  ldvr   int; >= n if job != 'V'
  s      real[] out [columns]; if job != 'V'
  dif    real[] out [columns]; if job != 'E'
  mm     int; >= 0; >= n if howmny != 'S';
      >= selected_columns(select, a, n, lda) if howmny == 'S'
  m      int& out
  work   real[] work [lwork]
  lwork  length work; >= (n == 0 ? 1 : job == 'E' ? n : 2 * n * (n + 2) + 16)
  iwork  int[] work [n + 6]; if job != 'E' && n > 1
  info   info
  @let   columns = howmny == 'S' ? min(mm, n) : n
  @cost  (job == 'E' ? 4 : 50) * n * n * (columns + 1)
  @answers
  @iterates info = 0

routine ?tgsyl
  trans  flag NT
  ijob   int; >= 0 if trans == 'N'; <= 4 if trans == 'N'
  m      int; >= 1
  n      int; >= 1
  a      real[] in diagonals(m, m, 1, m, lda)
  lda    int; >= m
  b      real[] in diagonals(n, n, 1, n, ldb)
  ldb    int; >= n
  c      real[] inout matrix(m, n, ldc); given trans == 'T' || ijob < 3
  ldc    int; >= m
  d      real[] in diagonals(m, m, 0, m, ldd)
  ldd    int; >= m
  e      real[] in diagonals(n, n, 0, n, lde)
  lde    int; >= n
  f      real[] inout matrix(m, n, ldf); given trans == 'T' || ijob < 3
  ldf    int; >= m
  scale  real& out
  dif    real& out
  work   real[] work [lwork]
  lwork  length work; >= (trans == 'N' && (ijob == 1 || ijob == 2) ? 2 * m * n : 1)
  iwork  int[] work [m + n + 6]
  info   info
  @cost  2 * m * n * (m + n)
  @iterates

routine ?tgsy2
  trans  flag NT
  ijob   int; >= 0 if trans == 'N'; <= 2 if trans == 'N'
  m      int; >= 1
  n      int; >= 1
  a      real[] in diagonals(m, m, 1, m, lda)
  lda    int; >= m
  b      real[] in diagonals(n, n, 1, n, ldb)
  ldb    int; >= n
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= m
  d      real[] in diagonals(m, m, 0, m, ldd)
  ldd    int; >= m
  e      real[] in diagonals(n, n, 0, n, lde)
  lde    int; >= n
  f      real[] inout matrix(m, n, ldf)
  ldf    int; >= m
  scale  real& out
  rdsum  real& inout
  rdscal real& inout
  iwork  int[] work [m + n + 2]
  pq     int& out
  info   info
  @cost  2 * m * n * (m + n)
  @iterates

routine ?lag2
  a      real[] in matrix(2, 2, lda)
  lda    int; >= 2
  b      real[] in diagonals(2, 2, 0, 1, ldb)
  ldb    int; >= 2
  safmin real
  scale1 real& out
  scale2 real& out
  wr1    real& out
  wr2    real& out
  wi     real& out

routine ?lagv2
  a      real[] inout matrix(2, 2, lda)
  lda    int; >= 2
  b      real[] inout matrix(2, 2, ldb)
  ldb    int; >= 2
  alphar real[] out [2]
  alphai real[] out [2]
  beta   real[] out [2]
  csl    real& out
  snl    real& out
  csr    real& out
  snr    real& out
  @iterates
