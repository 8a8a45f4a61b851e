# The steps of the divide-and-conquer solver for symmetric tridiagonal eigenproblems.

# Two orderings side by side, of `cut` and of `n - cut` values. Deflation relies on meeting each once.
define orders_halves(indxq, cut, n) =
    permutation(indxq, cut) && slice_within(indxq, cut + 1, n, 1, n - cut)
    && all(one, cut + 1, n, all(other, one + 1, n, indxq[one] != indxq[other]))

# The pointer arrays have a slot for each subproblem, level by level from the leaves. A merge at
# `curlvl` revisits, at each lower level, the slot `seam_slot` and the next: those beside its cut.
define slots_below(tlvls, level) = two_to(tlvls + 1) - two_to(tlvls + 1 - level)
define seam_slot(tlvls, curlvl, curpbm, level) =
    slots_below(tlvls, level) + (2 * curpbm + 1) * two_to(curlvl - level - 1)
define seam_rows(n, half) = half == 0 ? n / 2 : n - n / 2
define slot_size(pointers, slot) = pointers[slot + 1] - pointers[slot]

# How many entries those slots point at, from level `lowest` up.
define seam_extent(pointers, lowest, tlvls, curlvl, curpbm) =
    largest(level, lowest, curlvl - 1, pointers[seam_slot(tlvls, curlvl, curpbm, level) + 2] - 1)

# Above the leaves, each of those slots points at no more entries than its half has rows.
define seam_lists(pointers, n, tlvls, curlvl, curpbm) = all(level, 1, curlvl - 1, all(half, 0, 1,
    pointers[seam_slot(tlvls, curlvl, curpbm, level) + half] >= 1
    && slot_size(pointers, seam_slot(tlvls, curlvl, curpbm, level) + half) >= 0
    && slot_size(pointers, seam_slot(tlvls, curlvl, curpbm, level) + half) <= seam_rows(n, half)))

# Each of those slots points at a square block that fits its half.
define seam_blocks(qptr, n, tlvls, curlvl, curpbm) = all(level, 0, curlvl - 1, all(half, 0, 1,
    qptr[seam_slot(tlvls, curlvl, curpbm, level) + half] >= 1
    && !all(order, 0, seam_rows(n, half),
      order * order != slot_size(qptr, seam_slot(tlvls, curlvl, curpbm, level) + half))))

# The entries of those slots, each of `width` indices, are rows of their own subproblem.
define slot_indices(array, pointers, width, prmptr, slot) = slice_within(array,
    width * (pointers[slot] - 1) + 1, width * (pointers[slot + 1] - 1), 1, slot_size(prmptr, slot))
define seam_indices(array, pointers, width, prmptr, tlvls, curlvl, curpbm) =
    all(level, 1, curlvl - 1, all(half, 0, 1,
      slot_indices(array, pointers, width, prmptr, seam_slot(tlvls, curlvl, curpbm, level) + half)))

# Where a merge stores its own entries. The last merge starts again at the front.
define merge_start(pointers, slot, last) = last ? 1 : pointers[slot]

routine ?laed0
  icompq int; >= 0; <= 2
  qsiz   int; >= max(0, n) if icompq == 1
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  q      real[] inout matrix(rows, n, ldq); if icompq != 0
  ldq    int; >= max(1, n); >= rows if n > 0
  qstore real[] work matrix(rows, n, ldqs); if icompq == 1
  ldqs   int; >= max(1, n); >= rows if n > 0
  work   real[] work [least]; library least + (icompq == 2 ? 0 : rows * n)
  iwork  int[] work [least_ints]; library least_ints + (n == 1 ? 1 : 0)
  info   info
  @let   rows = icompq == 1 ? qsiz : n
  @let   least = icompq == 2 ? 4 * n + n * n : 1 + 3 * n + 2 * n * log2(n) + 2 * n * n
  @let   least_ints = icompq == 2 ? 3 + 5 * n : 6 + 6 * n + 5 * n * log2(n)
  @empty n == 0
  @cost  n * n * (60 + 2 * icompq * rows)
  @iterates

# The documented work is enough only for a cut in the middle.
routine ?laed1
  n      int; >= 0
  d      real[] inout [n]
  q      real[] inout matrix(n, n, ldq)
  ldq    int; >= max(1, n)
  indxq  int[] inout [n]; require orders_halves(indxq, cutpnt, n)
  rho    real& inout
  cutpnt int; >= min(1, n / 2); <= n / 2
  work   real[] work [4 * n + n * n]; library 4 * n + 2 * n * (n - cutpnt)
  iwork  int[] work [4 * n]; library max(6, 4 * n)
  info   info
  @cost  n * n * (30 + n)

# Deflated columns go into q2 whole, so it can take more than the documented two blocks. The
# deflation loop reads one element past indx.
routine ?laed2
  k      int& out
  n      int; >= 0
  n1     int; >= min(1, n / 2); <= n / 2
  d      real[] inout [n]
  q      real[] inout matrix(n, n, ldq)
  ldq    int; >= max(1, n)
  indxq  int[] inout [n]; require orders_halves(indxq, n1, n)
  rho    real& inout
  z      real[] inout [n]
  dlamda real[] out [n]
  w      real[] out [n]
  q2     real[] out [n * n]
  indx   int[] work [n]; library n + 1
  indxc  int[] out [n]
  indxp  int[] work [n]
  coltyp int[] work [max(4, n)]; keeps 4
  info   info
  @empty n == 0

routine ?laed3
  k      int; >= 0
  n      int; >= k
  n1     int; >= 0 if k > 0; <= n if k > 0
  d      real[] out [k]
  q      real[] out matrix(n, k, ldq)
  ldq    int; >= max(1, n)
  rho    real
  dlamda real[] inout [k]
  q2     real[] in [n1 * upper + (n - n1) * lower]
  indx   int[] in [k]; require within(indx, k, 1, k)
  ctot   int[] in [4]; require within(ctot, 3, 0, k) && upper + ctot[3] <= k
         && (n1 > 0 || upper == 0) && (n1 < n || lower == 0)
  w      real[] inout [k]
  s      real[] work [k * max(1, upper, lower)]
  info   info
  @let   upper = ctot[1] + ctot[2]
  @let   lower = ctot[2] + ctot[3]
  @empty k == 0
  @cost  k * k * (30 + n)

routine ?laed4
  n      int; >= 1
  i      int; >= 1 if n > 2; <= n if n > 2
  d      real[] in [n]
  z      real[] in [n]
  delta  real[] out [n]
  rho    real
  dlam   real& out
  info   info
  @cost  30 * n

routine ?laed5
  i      int
  d      real[] in [2]
  z      real[] in [2]
  delta  real[] out [2]
  rho    real
  dlam   real& out

routine ?laed6
  kniter int
  orgati bool
  rho    real
  d      real[] in [3]
  z      real[] in [3]
  finit  real
  tau    real& out
  info   info

routine ?laed7
  icompq int; >= 0; <= 1
  n      int; >= 0
  qsiz   int; >= n if icompq == 1
  tlvls  int; <= 29 if n > 0
  curlvl int; >= 1 if n > 0; <= tlvls if n > 0
  curpbm int; >= 0 if n > 0; <= two_to(tlvls - curlvl) - 1 if n > 0
  d      real[] inout [n]
  q      real[] inout matrix(qsiz, n, ldq); if icompq == 1
  ldq    int; >= max(1, n); >= rows if n > 0
  indxq  int[] inout [n]; require orders_halves(indxq, cutpnt, n)
  rho    real& inout
  cutpnt int; >= min(1, n); <= n
  qstore real[] inout
         [max(seam_extent(qptr, 0, tlvls, curlvl, curpbm), merge_start(qptr, slot, last) - 1 + n * n)]
  qptr   int[] inout [slot + 1];
         require seam_blocks(qptr, n, tlvls, curlvl, curpbm) && merge_start(qptr, slot, last) >= 1
  prmptr int[] inout [slot + 1];
         require seam_lists(prmptr, n, tlvls, curlvl, curpbm) && merge_start(prmptr, slot, last) >= 1
  perm   int[] inout
         [max(seam_extent(prmptr, 1, tlvls, curlvl, curpbm), merge_start(prmptr, slot, last) - 1 + n)];
         require seam_indices(perm, prmptr, 1, prmptr, tlvls, curlvl, curpbm)
  givptr int[] inout [slot + 1];
         require seam_lists(givptr, n, tlvls, curlvl, curpbm) && merge_start(givptr, slot, last) >= 1
  givcol int[] inout [2 * rotations];
         require seam_indices(givcol, givptr, 2, prmptr, tlvls, curlvl, curpbm)
  givnum real[] inout [2 * rotations]
  work   real[] work [n * (3 + rows)]; library n * (3 + rows + n)
  iwork  int[] work [4 * n]
  info   info
  @let   rows = icompq == 1 ? qsiz : n
  @let   slot = slots_below(tlvls, curlvl) + curpbm + 1
  @let   last = curlvl == tlvls
  @let   rotations =
         max(seam_extent(givptr, 1, tlvls, curlvl, curpbm), merge_start(givptr, slot, last) + n - 2)
  @empty n == 0
  @cost  n * n * (30 + 2 * icompq * rows)

routine ?laed8
  icompq int; >= 0; <= 1
  k      int& out
  n      int; >= 0
  qsiz   int; >= n if icompq == 1
  d      real[] inout [n]
  q      real[] inout matrix(qsiz, n, ldq); if icompq == 1
  ldq    int; >= max(1, n); >= qsiz if icompq == 1 && n > 0
  indxq  int[] inout [n]; require orders_halves(indxq, cutpnt, n)
  rho    real& inout
  cutpnt int; >= min(1, n); <= n
  z      real[] inout [n]
  dlamda real[] out [n]
  q2     real[] out matrix(qsiz, n, ldq2); if icompq == 1
  ldq2   int; >= max(1, n); >= qsiz if icompq == 1 && n > 0
  w      real[] out [n]
  perm   int[] out [n]
  givptr int& out
  givcol int[] out [2 * n - 2]
  givnum real[] out [2 * n - 2]
  indxp  int[] work [n]
  indx   int[] work [n]
  info   info
  @empty n == 0

# The columns of q outside kstart to kstop are read as an earlier call left them. 3.1.1 goes over
# n elements of dlamda, though it documents k.
routine ?laed9
  k      int; >= 0
  kstart int; >= 1; <= max(1, k)
  kstop  int; require max(1, kstop) >= kstart; <= max(1, k)
  n      int; >= k
  d      real[] out [kstop]
  q      real[] inout matrix(k, k, ldq)
  ldq    int; >= max(1, k)
  rho    real
  dlamda real[] inout [n]
  w      real[] inout [k]
  s      real[] out matrix(k, k, lds)
  lds    int; >= max(1, k)
  info   info
  @empty k == 0
  @cost  35 * k * k

routine ?laeda
  n      int; >= 0
  tlvls  int; <= 29 if n > 0
  curlvl int; >= 1 if n > 0; <= tlvls if n > 0
  curpbm int; >= 0 if n > 0; <= two_to(tlvls - curlvl) - 1 if n > 0
  prmptr int[] in [slots]; if curlvl > 1; require seam_lists(prmptr, n, tlvls, curlvl, curpbm)
  perm   int[] in [seam_extent(prmptr, 1, tlvls, curlvl, curpbm)];
         require seam_indices(perm, prmptr, 1, prmptr, tlvls, curlvl, curpbm)
  givptr int[] in [slots]; if curlvl > 1; require seam_lists(givptr, n, tlvls, curlvl, curpbm)
  givcol int[] in [2 * rotations];
         require seam_indices(givcol, givptr, 2, prmptr, tlvls, curlvl, curpbm)
  givnum real[] in [2 * rotations]
  q      real[] in [seam_extent(qptr, 0, tlvls, curlvl, curpbm)]
  qptr   int[] in [slots]; require seam_blocks(qptr, n, tlvls, curlvl, curpbm)
  z      real[] out [n]
  ztemp  real[] work [n]
  info   info
  @let   slots = seam_slot(tlvls, curlvl, curpbm, curlvl - 1) + 2
  @let   rotations = seam_extent(givptr, 1, tlvls, curlvl, curpbm)
  @empty n == 0
  @cost  2 * n * n

routine ?lamrg
  n1     int; >= 0
  n2     int; >= 0
  a      real[] in [n1 + n2]
  dtrd1  int; require abs(dtrd1) <= 1 if n1 > 1
  dtrd2  int; require abs(dtrd2) <= 1 if n2 > 1
  index  int[] out [n1 + n2]
