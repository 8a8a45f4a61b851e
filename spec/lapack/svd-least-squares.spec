# Least squares with a bidiagonal matrix, through the compact form of its divide-and-conquer SVD.

routine ?lals0
  icompq int; >= 0; <= 1
  nl     int; >= 1
  nr     int; >= 1
  sqre   int; >= 0; <= 1
  nrhs   int; >= 1
  b      real[] inout matrix(rows, nrhs, ldb)
  ldb    int; >= rows
  bx     real[] work matrix(rows, nrhs, ldbx)
  ldbx   int; >= rows
  perm   int[] in [n]; require slice_within(perm, 2, n, 1, n)
  givptr int; >= 0; <= n
  givcol int[] in matrix(givptr, 2, ldgcol);
         require within(givcol, givptr, 1, n) && slice_within(givcol, ldgcol + 1, ldgcol + givptr, 1, n)
  ldgcol int; >= n
  givnum real[] in matrix(givptr, 2, ldgnum)
  ldgnum int; >= n
  poles  real[] in matrix(k, 2, ldgnum)
  difl   real[] in [k]
  difr   real[] in matrix(k, 1 + icompq, ldgnum)
  z      real[] in [k]
  k      int; >= 1; <= n
  c      real
  s      real
  work   real[] work [k]
  info   info
  @let   n = nl + nr + 1
  @let   rows = n + icompq * sqre
  @cost  k * k * (6 + 2 * nrhs) + n * nrhs

routine ?lalsa
  icompq int; >= 0; <= 1
  smlsiz int; >= 3
  n      int; >= smlsiz
  nrhs   int; >= 1
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= n
  bx     real[] out matrix(n, nrhs, ldbx)
  ldbx   int; >= n
  u      real[] in matrix(n, smlsiz, ldu); if icompq == 0
  ldu    int; >= n
  vt     real[] in matrix(n, smlsiz + 1, ldu); if icompq == 1
  k      int[] in [nodes]; require node_counts(k, n, levels, 1)
  difl   real[] in matrix(n, levels, ldu)
  difr   real[] in matrix(n, 2 * levels, ldu)
  z      real[] in matrix(n, levels, ldu)
  poles  real[] in matrix(n, 2 * levels, ldu)
  givptr int[] in [nodes]; require node_counts(givptr, n, levels, 0)
  givcol int[] in matrix(n, 2 * levels, ldgcol);
         require all(level, 1, levels, all(node, 0, tree_width(level) - 1,
           all(column, 2 * level - 2, 2 * level - 1, node_indices(givcol, column * ldgcol,
             1, givptr[node_slot(level, node)], n, level, node))))
  ldgcol int; >= n
  perm   int[] in matrix(n, levels, ldgcol);
         require all(level, 1, levels, all(node, 0, tree_width(level) - 1,
           node_indices(perm, (level - 1) * ldgcol, 2, node_rows(n, level, node), n, level, node)))
  givnum real[] in matrix(n, 2 * levels, ldu)
  c      real[] in [nodes]
  s      real[] in [nodes]
  work   real[] work [n]
  iwork  int[] work [3 * n]
  info   info
  @let   levels = tree_levels(n, smlsiz)
  @let   nodes = two_to(levels) - 1
  @cost  n * n * (12 + 4 * nrhs)

routine ?lalsd
  uplo   flag any
  smlsiz int; >= 3 if divides
  n      int; >= 0
  nrhs   int; >= 1
  d      real[] inout [n]
  e      real[] inout [n - 1]
  b      real[] inout matrix(n, nrhs, ldb)
  ldb    int; >= max(1, n)
  rcond  real; screened
  rank   int& out
  work   real[] work [divides ? n * (9 + 2 * smlsiz + 8 * levels + nrhs) + (smlsiz + 1) * (smlsiz + 1)
         : n * (n + max(4, nrhs))]; if n > 1
  iwork  int[] work [n * (11 + 3 * levels)]; if divides
  info   info
  @let   divides = n > max(1, smlsiz)
  @let   levels = tree_levels(n, max(3, smlsiz))
  @cost  n * n * (100 + 8 * nrhs) + 12 * n * min(n, abs(smlsiz)) * min(n, abs(smlsiz))
  @iterates
