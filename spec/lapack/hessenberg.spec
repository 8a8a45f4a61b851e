# Eigenvalues of a Hessenberg matrix by QR iteration, and its eigenvectors by inverse iteration.

define hessenberg_qr_cost(full, n, active) = (full ? 20 * n : 7 * active) * active * active

# Whether eigenvalue j is the second of a complex pair, given that the pairs are adjacent.
define closes_pair(wi, j) = sum(before, 1, j - 1, wi[before] != 0 ? 1 : 0) % 2 == 1
define complex_in_pairs(wi, n) =
    !closes_pair(wi, n + 1) && all(j, 1, n, wi[j] != 0 || !closes_pair(wi, j))
define hsein_columns(select, wi, n) =
    sum(j, 1, n, select[j] || (wi[j] != 0 && select[closes_pair(wi, j) ? j - 1 : j + 1]) ? 1 : 0)

routine ?hseqr
  job    flag ES
  compz  flag NIV
  n      int; >= 0
  ilo    int; >= 1; <= max(1, n)
  ihi    int; >= min(ilo, n); <= n
  h      real[] inout matrix(n, n, ldh); reads diagonals(n, n, 1, n, ldh)
  ldh    int; >= max(1, n)
  wr     real[] out [n]
  wi     real[] out [n]
  z      real[] inout matrix(n, n, ldz); if compz != 'N'; given compz == 'V'
  ldz    int; >= 1; >= n if compz != 'N'
  work   real[] work [lwork]
  lwork  length work; >= max(1, n)
  info   info
  @cost  n * n + hessenberg_qr_cost(job == 'S' || compz != 'N', n, ihi - ilo + 1)
  @overflows sums
  @iterates info = ihi

routine ?lahqr
  wantt  bool
  wantz  bool
  n      int; >= 0
  ilo    int; >= 1 if n > 0
  ihi    int; >= ilo - 1 if n > 0; <= n if n > 0
  h      real[] inout matrix(n, n, ldh); reads diagonals(n, n, 1, n, ldh)
  ldh    int; >= n
  wr     real[] out [ihi]
  wi     real[] out [ihi]
  iloz   int; >= 1 if wantz
  ihiz   int; >= iloz - 1 if wantz
  z      real[] inout matrix(ihiz, ihi, ldz); if wantz
  ldz    int; >= ihiz if wantz
  info   info
  @cost  hessenberg_qr_cost(wantt || wantz, n, ihi - ilo + 1)
  @empty n == 0 || ihi < ilo
  @iterates info = ihi

# For a small active block, laqr0 and laqr4 ask for less workspace than lets them converge.
routine ?laqr0
  wantt  bool
  wantz  bool
  n      int; >= 0
  ilo    int; >= 1 if n > 0
  ihi    int; >= ilo - 1 if n > 0; <= n if n > 0
  h      real[] inout matrix(n, n, ldh); reads diagonals(n, n, 1, n, ldh)
  ldh    int; >= n
  wr     real[] out [ihi]
  wi     real[] out [ihi]
  iloz   int; >= 1 if wantz
  ihiz   int; >= iloz - 1 if wantz
  z      real[] inout matrix(ihiz, ihi, ldz); if wantz
  ldz    int; >= ihiz if wantz
  work   real[] work [lwork]; library n
  lwork  length work; >= (n <= 11 ? 1 : n)
  info   info
  @cost  hessenberg_qr_cost(wantt || wantz, n, ihi - ilo + 1)
  @empty n == 0 || ihi < ilo
  @overflows sums
  @iterates info = ihi

routine ?laqr4
  wantt  bool
  wantz  bool
  n      int; >= 0
  ilo    int; >= 1 if n > 0
  ihi    int; >= ilo - 1 if n > 0; <= n if n > 0
  h      real[] inout matrix(n, n, ldh); reads diagonals(n, n, 1, n, ldh)
  ldh    int; >= n
  wr     real[] out [ihi]
  wi     real[] out [ihi]
  iloz   int; >= 1 if wantz
  ihiz   int; >= iloz - 1 if wantz
  z      real[] inout matrix(ihiz, ihi, ldz); if wantz
  ldz    int; >= ihiz if wantz
  work   real[] work [lwork]; library n
  lwork  length work; >= (n <= 11 ? 1 : n)
  info   info
  @cost  hessenberg_qr_cost(wantt || wantz, n, ihi - ilo + 1)
  @empty n == 0 || ihi < ilo
  @overflows sums
  @iterates info = ihi

routine ?laqr1
  n      int; >= 2; <= 3
  h      real[] in matrix(n, n, ldh)
  ldh    int; >= n
  sr1    real
  si1    real
  sr2    real
  si2    real
  v      real[] out [n]

# For a window of two rows, laqr2 and laqr3 ask for less workspace than they use.
routine ?laqr2
  wantt  bool
  wantz  bool
  n      int; >= 0
  ktop   int; >= 1 if window > 0
  kbot   int; >= 0; <= n if window > 0
  nw     int
  h      real[] inout matrix(n, n, ldh); reads diagonals(n, n, 1, n, ldh)
  ldh    int; >= n
  iloz   int; >= 1 if wantz
  ihiz   int; >= iloz - 1 if wantz
  z      real[] inout matrix(ihiz, kbot, ldz); if wantz
  ldz    int; >= ihiz if wantz
  ns     int& out
  nd     int& out
  sr     real[] out [kbot]
  si     real[] out [kbot]
  v      real[] work matrix(window, window, ldv)
  ldv    int; >= window
  nh     int; >= 1 if window > 1 && wantt
  t      real[] work matrix(window, max(window, wantt ? min(nh, n - kbot) : 0), ldt)
  ldt    int; >= window
  nv     int; >= 1 if window > 1
  wv     real[] work matrix(slab, window, ldwv); if window > 1
  ldwv   int; >= slab if window > 1
  work   real[] work [lwork]; library 2 * window
  lwork  length work; >= (window > 1 ? 2 * window : 1)
  @let   window = min(nw, kbot - ktop + 1)
  @let   slab = min(nv, max(kbot - window - (wantt ? 0 : ktop - 1), wantz ? ihiz - iloz + 1 : 0))
  @cost  window * window * (25 * window + 4 * n)
  @empty window <= 0
  @overflows sums
  @iterates

routine ?laqr3
  wantt  bool
  wantz  bool
  n      int; >= 0
  ktop   int; >= 1 if window > 0
  kbot   int; >= 0; <= n if window > 0
  nw     int
  h      real[] inout matrix(n, n, ldh); reads diagonals(n, n, 1, n, ldh)
  ldh    int; >= n
  iloz   int; >= 1 if wantz
  ihiz   int; >= iloz - 1 if wantz
  z      real[] inout matrix(ihiz, kbot, ldz); if wantz
  ldz    int; >= ihiz if wantz
  ns     int& out
  nd     int& out
  sr     real[] out [kbot]
  si     real[] out [kbot]
  v      real[] work matrix(window, window, ldv)
  ldv    int; >= window
  nh     int; >= 1 if window > 1 && wantt
  t      real[] work matrix(window, max(window, wantt ? min(nh, n - kbot) : 0), ldt)
  ldt    int; >= window
  nv     int; >= 1 if window > 1
  wv     real[] work matrix(slab, window, ldwv); if window > 1
  ldwv   int; >= slab if window > 1
  work   real[] work [lwork]; library 2 * window
  lwork  length work; >= (window > 1 ? 2 * window : 1)
  @let   window = min(nw, kbot - ktop + 1)
  @let   slab = min(nv, max(kbot - window - (wantt ? 0 : ktop - 1), wantz ? ihiz - iloz + 1 : 0))
  @cost  window * window * (25 * window + 4 * n)
  @empty window <= 0
  @overflows sums
  @iterates

routine ?laqr5
  wantt  bool
  wantz  bool
  kacc22 int
  n      int; >= 0
  ktop   int; >= 1 if sweeps
  kbot   int; <= n if sweeps
  nshfts int
  sr     real[] inout [nshfts]
  si     real[] inout [nshfts]
  h      real[] inout matrix(n, n, ldh)
  ldh    int; >= n
  iloz   int; >= 1 if wantz
  ihiz   int; >= iloz - 1 if wantz
  z      real[] inout matrix(ihiz, kbot, ldz); if wantz
  ldz    int; >= ihiz if wantz
  # LAPACK 3.1.1 reads the first element of one more column than it documents.
  v      real[] work [ldv * (nshfts / 2) + 1]; if sweeps
  ldv    int; >= 3 if sweeps
  u      real[] work matrix(order, order, ldu); if accumulates
  ldu    int; >= order if accumulates
  nv     int; >= 1 if accumulates
  wv     real[] work matrix(nv, order, ldwv); if accumulates
  ldwv   int; >= nv if accumulates
  nh     int; >= 1 if accumulates
  wh     real[] work matrix(order, nh, ldwh); if accumulates
  ldwh   int; >= order if accumulates
  @let   sweeps = nshfts >= 2 && ktop < kbot
  @let   accumulates = sweeps && (kacc22 == 1 || kacc22 == 2)
  @let   order = 6 * (nshfts / 2) - 3
  @cost  10 * nshfts * n * (kbot - ktop)
  @empty !sweeps
  @java  "for one pair of shifts today's LAPACK needs u of order 4, not 3"
      if accumulates && nshfts < 4

# hsein parts equal eigenvalues by adding a rounding error of H's norm until they differ, which never
# ends if they are twice that norm. No eigenvalue exceeds the norm of its diagonal block.
define block_first(h, ldh, k) = largest(i, 1, k, i > 1 && h[i + (i - 2) * ldh] == 0 ? i : 1)
define block_last(h, ldh, k, n) = n - largest(i, k, n - 1, h[i + 1 + (i - 1) * ldh] == 0 ? n - i : 0)
define block_norm(h, ldh, first, last) =
    largest(i, first, last, sum(j, max(first, i - 1), last, abs(h[i + (j - 1) * ldh])))
define is_repeated(select, wr, wi, first, k) = (select[k] || wi[k] != 0) && !all(i, first, k - 1,
    wr[i] != wr[k] || (wi[i] == 0 ? !select[i] : i == k - 1 && wi[i] == -wi[k]))
define is_stuck(select, h, ldh, wr, wi, first, last, k) = wr[k] != 0
    && is_repeated(select, wr, wi, first, k) && 2 * abs(wr[k]) >= 3 * block_norm(h, ldh, first, last)
define repeats_are_eigenvalues(eigsrc, select, n, h, ldh, wr, wi) = all(k, 2, n,
    !is_stuck(select, h, ldh, wr, wi, eigsrc == 'Q' ? block_first(h, ldh, k) : 1,
        eigsrc == 'Q' ? block_last(h, ldh, k, n) : n, k))

routine ?hsein
  side   flag RLB
  eigsrc flag QN
  initv  flag NU
  select bool[] inout [n]
  n      int; >= 0
  h      real[] in diagonals(n, n, 1, n, ldh)
  ldh    int; >= max(1, n)
  wr     real[] inout [n]; require repeats_are_eigenvalues(eigsrc, select, n, h, ldh, wr, wi)
  wi     real[] in [n]; require complex_in_pairs(wi, n)
  vl     real[] inout matrix(n, columns, ldvl); if side != 'R'; given initv == 'U'
  ldvl   int; >= 1; >= n if side != 'R'
  vr     real[] inout matrix(n, columns, ldvr); if side != 'L'; given initv == 'U'
  ldvr   int; >= 1; >= n if side != 'L'
  mm     int; >= 0; >= hsein_columns(select, wi, n)
  m      int& out
  work   real[] work [(n + 2) * n]
  ifaill int[] out [columns]; if side != 'R'
  ifailr int[] out [columns]; if side != 'L'
  info   info
  @let   columns = min(mm, n)
  @cost  6 * n * n * (columns + 1)
  @iterates

routine ?laein
  rightv bool
  noinit bool
  n      int; >= 1
  h      real[] in diagonals(n, n, 1, n, ldh)
  ldh    int; >= n
  wr     real
  wi     real
  vr     real[] inout [n]; given !noinit
  vi     real[] inout [n]; if wi != 0; given !noinit
  b      real[] work matrix(rows, n, ldb)
  ldb    int; >= rows
  work   real[] work [n]
  eps3   real
  smlnum real
  bignum real
  info   info
  @let   rows = wi != 0 ? n + 1 : n
  @cost  6 * n * n
