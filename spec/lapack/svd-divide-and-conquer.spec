# The steps of the divide-and-conquer bidiagonal SVD, and of least squares by it.

# 2 to the power k, for k from 0 to 31.
define two_to(k) = (k % 2 == 1 ? 2 : 1) * (k / 2 % 2 == 1 ? 4 : 1) * (k / 4 % 2 == 1 ? 16 : 1)
    * (k / 8 % 2 == 1 ? 256 : 1) * (k / 16 % 2 == 1 ? 65536 : 1)

define slice_within(array, first, last, lo, hi) =
    all(at, first, last, array[at] >= lo && array[at] <= hi)

define all_zero(array, first, last) = all(at, first, last, array[at] == 0)

# A merge divides by its largest element.
define has_scale(d, nl, n, alpha, beta) =
    alpha != 0 || beta != 0 || !all_zero(d, 1, nl) || !all_zero(d, nl + 2, n)

# Two orderings, one for each side of the row that joins two blocks.
define orders_blocks(idxq, nl, nr) =
    within(idxq, nl, 1, nl) && slice_within(idxq, nl + 2, nl + nr + 1, 1, nr)

# The tree that ?lasdt builds: its levels count from 1, and the nodes of a level from 0. A node's
# rows, plus one, are halved at each level, and the left child gets the odd one.
define tree_levels(n, leaf) = max(1, log2(n / (leaf + 1) + 1))
define tree_width(level) = two_to(level - 1)
define node_rows(n, level, node) =
    (n + sum(bit, 0, level - 2, node / two_to(bit) % 2 == 1 ? -two_to(level - 2 - bit) : 0))
    / tree_width(level)
define rows_before_node(n, level, node) = sum(left, 0, node - 1, node_rows(n, level, left) + 1)
define node_slot(level, node) = two_to(level) - 1 - node

# Each node's entry is between `least` and its number of rows.
define node_counts(array, n, levels, least) =
    all(level, 1, levels, all(node, 0, tree_width(level) - 1, array[node_slot(level, node)] >= least
      && array[node_slot(level, node)] <= node_rows(n, level, node)))

# The entries `first` to `last` of a node's part of the column that starts after `skip` are its rows.
define node_indices(array, skip, first, last, n, level, node) = slice_within(array,
    skip + rows_before_node(n, level, node) + first, skip + rows_before_node(n, level, node) + last,
    1, node_rows(n, level, node))

routine ?lasdt
  n      int
  lvl    int& out
  nd     int& out
  inode  int[] out [max(1, n)]
  ndiml  int[] out [max(1, n)]
  ndimr  int[] out [max(1, n)]
  msub   int; >= 1

# u and vt are documented as outputs, but must come in as identities.
routine ?lasd0
  n      int; >= 0
  sqre   int; >= 0; <= 1
  d      real[] inout [n]
  e      real[] inout [m - 1]
  u      real[] inout matrix(n, n, ldu)
  ldu    int; >= max(1, n)
  vt     real[] inout matrix(m, m, ldvt)
  ldvt   int; >= max(1, m)
  smlsiz int; >= 3
  iwork  int[] work [8 * n]
  work   real[] work [3 * m * m + 2 * m]
  info   info
  @let   m = n + sqre
  @empty n == 0
  @cost  n * n * (30 + 3 * n)
  @overflows sums
  @iterates

routine ?lasd1
  nl     int; >= 1
  nr     int; >= 1
  sqre   int; >= 0; <= 1
  d      real[] inout [n]; require has_scale(d, nl, n, alpha, beta)
  alpha  real& inout; screened
  beta   real& inout; screened
  u      real[] inout matrix(n, n, ldu)
  ldu    int; >= n
  vt     real[] inout matrix(m, m, ldvt)
  ldvt   int; >= m
  idxq   int[] inout [n]; require orders_blocks(idxq, nl, nr)
  iwork  int[] work [4 * n]
  work   real[] work [3 * m * m + 2 * m]
  info   info
  @let   n = nl + nr + 1
  @let   m = n + sqre
  @cost  n * n * (30 + 2 * n)
  @iterates

routine ?lasd2
  nl     int; >= 1
  nr     int; >= 1
  sqre   int; >= 0; <= 1
  k      int& out
  d      real[] inout [n]
  z      real[] out [m]
  alpha  real
  beta   real
  u      real[] inout matrix(n, n, ldu)
  ldu    int; >= n
  vt     real[] inout matrix(m, m, ldvt)
  ldvt   int; >= m
  dsigma real[] out [n]
  u2     real[] out matrix(n, n, ldu2)
  ldu2   int; >= n
  vt2    real[] out matrix(m, m, ldvt2)
  ldvt2  int; >= m
  idxp   int[] work [n]
  idx    int[] work [n]
  idxc   int[] out [n]
  idxq   int[] inout [n]; require orders_blocks(idxq, nl, nr)
  coltyp int[] work [max(4, n)]; keeps 4
  info   info
  @let   n = nl + nr + 1
  @let   m = n + sqre

routine ?lasd3
  nl     int; >= 1
  nr     int; >= 1
  sqre   int; >= 0; <= 1
  k      int; >= 1; <= n
  d      real[] out [k]
  q      real[] work matrix(k, k, ldq)
  ldq    int; >= k
  dsigma real[] inout [k]
  u      real[] out matrix(n, k, ldu)
  ldu    int; >= n
  u2     real[] in matrix(n, k, ldu2)
  ldu2   int; >= n
  vt     real[] out matrix(k, m, ldvt)
  ldvt   int; >= m
  vt2    real[] inout matrix(k, m, ldvt2)
  ldvt2  int; >= m
  idxc   int[] in [k]; require slice_within(idxc, 2, k, 1, k)
  ctot   int[] in [4]; if k > 2; require within(ctot, 3, 0, k) && sum(j, 1, 3, ctot[j]) < k
  z      real[] inout [k]; require k == 1 || !all_zero(z, 1, k)
  info   info
  @let   n = nl + nr + 1
  @let   m = n + sqre
  @cost  k * k * (30 + 2 * n)
  @iterates

routine ?lasd4
  n      int; >= 1
  i      int; >= 1 if n > 2; <= n if n > 2
  d      real[] in [n]
  z      real[] in [n]
  delta  real[] out [n]
  rho    real
  sigma  real& out
  work   real[] out [n]
  info   info
  @cost  30 * n

routine ?lasd5
  i      int
  d      real[] in [2]
  z      real[] in [2]
  delta  real[] out [2]
  rho    real
  dsigma real& out
  work   real[] out [2]

routine ?lasd6
  icompq int; >= 0; <= 1
  nl     int; >= 1
  nr     int; >= 1
  sqre   int; >= 0; <= 1
  d      real[] inout [n]; require has_scale(d, nl, n, alpha, beta)
  vf     real[] inout [m]
  vl     real[] inout [m]
  alpha  real& inout; screened
  beta   real& inout; screened
  idxq   int[] inout [n]; require orders_blocks(idxq, nl, nr)
  perm   int[] out [n]; if icompq == 1
  givptr int& out
  givcol int[] out matrix(n, 2, ldgcol); if icompq == 1
  ldgcol int; >= n
  givnum real[] out matrix(n, 2, ldgnum); if icompq == 1
  ldgnum int; >= n
  poles  real[] out matrix(n, 2, ldgnum); if icompq == 1
  difl   real[] out [n]
  difr   real[] out matrix(n, 1 + icompq, ldgnum)
  z      real[] out [m]
  k      int& out
  c      real& out
  s      real& out
  work   real[] work [4 * m]
  iwork  int[] work [3 * n]
  info   info
  @let   n = nl + nr + 1
  @let   m = n + sqre
  @cost  50 * n * n
  @iterates

routine ?lasd7
  icompq int; >= 0; <= 1
  nl     int; >= 1
  nr     int; >= 1
  sqre   int; >= 0; <= 1
  k      int& out
  d      real[] inout [n]
  z      real[] out [m]
  zw     real[] work [m]
  vf     real[] inout [m]
  vfw    real[] work [m]
  vl     real[] inout [m]
  vlw    real[] work [m]
  alpha  real
  beta   real
  dsigma real[] out [n]
  idx    int[] work [n]
  idxp   int[] work [n]
  idxq   int[] inout [n]; require orders_blocks(idxq, nl, nr)
  perm   int[] out [n]; if icompq == 1
  givptr int& out
  givcol int[] out matrix(n, 2, ldgcol); if icompq == 1
  ldgcol int; >= n
  givnum real[] out matrix(n, 2, ldgnum); if icompq == 1
  ldgnum int; >= n
  c      real& out
  s      real& out
  info   info
  @let   n = nl + nr + 1
  @let   m = n + sqre

routine ?lasd8
  icompq int; >= 0; <= 1
  k      int; >= 1
  d      real[] out [k]
  z      real[] inout [k]; require k == 1 || !all_zero(z, 1, k)
  vf     real[] inout [k]
  vl     real[] inout [k]
  difl   real[] out [max(k, 1 + icompq)]
  difr   real[] out matrix(k, 1 + icompq, lddifr)
  lddifr int; >= k
  dsigma real[] inout [k]
  work   real[] work [3 * k]
  info   info
  @cost  50 * k * k
  @iterates

# A matrix that fits in one leaf needs no tree, and its rotations are applied to u and vt as given.
routine ?lasda
  icompq int; >= 0; <= 1
  smlsiz int; >= 3
  n      int; >= 0
  sqre   int; >= 0; <= 1
  d      real[] inout [n]
  e      real[] inout [m - 1]
  u      real[] inout matrix(n, min(n, smlsiz), ldu); if icompq == 1; given !divides
  ldu    int; >= max(1, m)
  vt     real[] inout matrix(m, min(m, smlsiz + 1), ldu); if icompq == 1; given !divides
  k      int[] out [nodes]; if divides
  difl   real[] out matrix(n, kept_levels, ldu); if divides
  difr   real[] out matrix(n, (1 + icompq) * kept_levels, ldu); if divides
  z      real[] out matrix(m, kept_levels, ldu); if divides
  poles  real[] out matrix(n, 2 * kept_levels, ldu); if divides && icompq == 1
  givptr int[] out [nodes]; if divides
  givcol int[] out matrix(n, 2 * kept_levels, ldgcol); if divides && icompq == 1
  ldgcol int; >= n
  perm   int[] out matrix(n, kept_levels, ldgcol); if divides && icompq == 1
  givnum real[] out matrix(n, 2 * kept_levels, ldu); if divides && icompq == 1
  c      real[] out [nodes]; if divides
  s      real[] out [nodes]; if divides
  work   real[] work [divides ? 6 * n + (smlsiz + 1) * (smlsiz + 1) : 4 * n]
  iwork  int[] work [7 * n]; if divides
  info   info
  @let   m = n + sqre
  @let   divides = n > smlsiz
  @let   kept_levels = icompq == 1 ? tree_levels(n, smlsiz) : 1
  @let   nodes = two_to(kept_levels) - 1
  @empty n == 0
  @cost  100 * n * n + 12 * n * min(n, smlsiz) * min(n, smlsiz)
  @overflows sums
  @iterates
