# The singular value decomposition, of general and of bidiagonal matrices, and the reductions to it.

define bidiagonal_reduction_cost(m, n) = 4 * min(m, n) * min(m, n) * (3 * max(m, n) - min(m, n)) / 3

# The least workspace for a matrix whose sides are `small` and `large`. From a ratio of 11 to 6 a QR
# or LQ factorisation comes first; 3.1.1's own test forgets what forming all of its Q takes.
define gesdd_work(jobz, small, large) = small == 0 ? 1
    : large >= small * 11 / 6
      ? (jobz == 'N' ? 8 * small
        : jobz == 'O' ? small * (5 * small + 7)
        : max(small * (4 * small + 7), jobz == 'A' ? small * (small + 1) + large : 0))
    : 3 * small + max(large, jobz == 'N' ? 7 * small : small * ((jobz == 'O' ? 4 : 3) * small + 4))

# Both drivers size a copy of a with lda in 32 bits, and overrun work if that wraps.
routine ?gesdd
  jobz   flag ASON
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m);
         require lda * n + n * (4 * n + 7) <= 2147483647 if jobz == 'O' && m >= n * 11 / 6 && n > 0
  s      real[] out [k]
  u      real[] out matrix(m, jobz == 'A' ? m : k, ldu); if fills_u; whole
  ldu    int; >= 1; >= m if fills_u
  vt     real[] out matrix(vt_rows, n, ldvt); if fills_vt; whole
  ldvt   int; >= 1; >= vt_rows if fills_vt
  work   real[] work [lwork]
  lwork  length work; >= gesdd_work(jobz, k, max(m, n))
  iwork  int[] work [8 * k]
  info   info
  @let   k = min(m, n)
  @let   fills_u = jobz in "AS" || jobz == 'O' && m < n
  @let   fills_vt = jobz in "AS" || jobz == 'O' && m >= n
  @let   vt_rows = jobz == 'A' ? n : k
  @empty k == 0
  @cost  bidiagonal_reduction_cost(m, n) + 30 * k * k
         + (jobz == 'N' ? 0 : 4 * k * (jobz == 'A' ? m * m + n * n : k * (m + n)))
  @iterates
  @java  "Today's LAPACK deflates at 8 times the tolerance, which spoils a graded matrix's small values"
      if jobz != 'N' && k > 25 && graded(m, n, a, lda)
  @kernel partial if jobz == 'N' || jobz != 'O' && (k < 270 || graded(m, n, a, lda))
  @driver

# After a failure to converge, work holds the remaining superdiagonal.
routine ?gesvd
  jobu   flag ASON
  jobvt  flag ASON; require jobu != 'O' || jobvt != 'O'
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m); require lda * copied + 200 * k <= 2147483647 if copies
  s      real[] out [k]
  u      real[] out matrix(m, u_cols, ldu); if jobu in "AS"; whole
  ldu    int; >= 1; >= m if jobu in "AS"
  vt     real[] out matrix(vt_rows, n, ldvt); if jobvt in "AS"; whole
  ldvt   int; >= 1; >= vt_rows if jobvt in "AS"
  work   real[] work [lwork]; keeps max(1, k)
  lwork  length work; >= k == 0 ? 1 : drops_long_side ? 5 * k : max(3 * k + max(m, n), 5 * k)
  info   info
  @let   k = min(m, n)
  @let   u_cols = jobu == 'A' ? m : k
  @let   vt_rows = jobvt == 'A' ? n : k
  @let   oblong = max(m, n) >= k * 8 / 5
  @let   drops_long_side = oblong && (m >= n ? jobu == 'N' : jobvt == 'N')
  @let   copies = k > 0 && oblong && !drops_long_side
  @let   copied = jobu == 'O' || jobvt == 'O' ? n + k : k
  @empty k == 0
  @cost  bidiagonal_reduction_cost(m, n) + 30 * k * k
         + (jobu == 'N' ? 0 : 8 * k * m * u_cols) + (jobvt == 'N' ? 0 : 8 * k * n * vt_rows)
  @iterates
  @gpu   if !graded(m, n, a, lda)
  @driver

routine ?gebd2
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  d      real[] out [min(m, n)]
  e      real[] out [min(m, n) - 1]
  tauq   real[] out [min(m, n)]
  taup   real[] out [min(m, n)]
  work   real[] work [max(m, n)]
  info   info
  @empty min(m, n) == 0
  @cost  bidiagonal_reduction_cost(m, n)

routine ?gebrd
  m      int; >= 0
  n      int; >= 0
  a      real[] inout matrix(m, n, lda); whole
  lda    int; >= max(1, m)
  d      real[] out [min(m, n)]
  e      real[] out [min(m, n) - 1]
  tauq   real[] out [min(m, n)]
  taup   real[] out [min(m, n)]
  work   real[] work [lwork]
  lwork  length work; >= max(1, m, n)
  info   info
  @cost  bidiagonal_reduction_cost(m, n)

routine ?labrd
  m      int
  n      int
  nb     int; <= min(m, n) if !idle
  a      real[] inout matrix(m, n, lda)
  lda    int; >= m if !idle
  d      real[] out [nb]
  e      real[] out [off_diagonal]
  tauq   real[] out [m >= n ? nb : off_diagonal]
  taup   real[] out [m >= n ? off_diagonal : nb]
  x      real[] out matrix(m, nb, ldx)
  ldx    int; >= m if !idle
  y      real[] out matrix(n, nb, ldy)
  ldy    int; >= n if !idle
  @let   idle = min(m, n, nb) <= 0
  @let   off_diagonal = min(nb, m - 1, n - 1)
  @empty idle
  @cost  8 * m * n * nb

# Iterates only in ?lartg, which in 3.1.1 never finishes scaling an infinity.
routine ?gbbrd
  vect   flag NQPB
  m      int; >= 0
  n      int; >= 0
  ncc    int; >= 0
  kl     int; >= 0
  ku     int; >= 0
  ab     real[] inout band(m, n, kl, ku, ldab)
  ldab   int; >= kl + ku + 1
  d      real[] out [min(m, n)]
  e      real[] out [min(m, n) - 1]
  q      real[] out matrix(m, m, ldq); if vect in "QB"
  ldq    int; >= 1; >= m if vect in "QB"
  pt     real[] out matrix(n, n, ldpt); if vect in "PB"
  ldpt   int; >= 1; >= n if vect in "PB"
  c      real[] inout matrix(m, ncc, ldc)
  ldc    int; >= 1; >= m if ncc > 0
  work   real[] work [2 * max(m, n)]; if min(m, n) > 0
  info   info
  @cost  6 * m * n * (min(kl + ku, m + n) + ncc + (vect in "QB" ? m : 0) + (vect in "PB" ? n : 0))
  @iterates info = 0

routine ?bdsqr
  uplo   flag UL
  n      int; >= 0
  ncvt   int; >= 0
  nru    int; >= 0
  ncc    int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  vt     real[] inout matrix(n, ncvt, ldvt)
  ldvt   int; >= 1; >= n if ncvt > 0
  u      real[] inout matrix(nru, n, ldu)
  ldu    int; >= max(1, nru)
  c      real[] inout matrix(n, ncc, ldc)
  ldc    int; >= 1; >= n if ncc > 0
  work   real[] work [ncvt + nru + ncc > 0 || n == 1 ? 4 * n - 4 : 2 * n]; library 4 * n
  info   info
  @cost  n * n * (30 + 6 * (ncvt + nru + ncc))
  @overflows sums
  @iterates

# The sizes of q and iq are those that the compact form fills, with leaves of 25 rows. The
# documented ones are too small.
routine ?bdsdc
  uplo   flag UL
  compq  flag NPI
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  u      real[] out matrix(n, n, ldu); if compq == 'I'
  ldu    int; >= 1; >= n if compq == 'I'
  vt     real[] out matrix(n, n, ldvt); if compq == 'I'
  ldvt   int; >= 1; >= n if compq == 'I'
  q      real[] out [n == 1 ? 26 : n * ((uplo == 'U' ? 3 : 5) + (n <= 25 ? n : 52 + 8 * levels))];
         if compq == 'P'
  iq     int[] out [n <= 25 ? n : n * (3 + 3 * levels)]; if compq == 'P' && n > 1
  work   real[] work [least]; library least + (compq != 'I' && uplo == 'L' ? 2 * n : 0)
  iwork  int[] work [8 * n]
  info   info
  @let   levels = tree_levels(n, 25)
  @let   least = n * (compq == 'N' ? 4 : compq == 'P' ? 6 : 3 * n + 4)
  @java  "the compact form's layout depends on each library's leaf size" if compq == 'P'
  @cost  30 * n * n + (compq == 'I' ? 3 * n * n * n : 0)
  @iterates

routine ?lasdq
  uplo   flag UL
  sqre   int; >= 0; <= 1
  n      int; >= 0
  ncvt   int; >= 0
  nru    int; >= 0
  ncc    int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1 + sqre]
  vt     real[] inout matrix(cols, ncvt, ldvt)
  ldvt   int; >= 1; >= cols if ncvt > 0
  u      real[] inout matrix(nru, rows, ldu)
  ldu    int; >= max(1, nru)
  c      real[] inout matrix(rows, ncc, ldc)
  ldc    int; >= 1; >= rows if ncc > 0
  work   real[] work [4 * n]; if n > 2 || ncvt + nru + ncc > 0
  info   info
  @let   rows = uplo == 'L' ? n + sqre : n
  @let   cols = uplo == 'U' ? n + sqre : n
  @empty n == 0
  @cost  n * n * (30 + 6 * (ncvt + nru + ncc))
  @overflows sums
  @iterates
