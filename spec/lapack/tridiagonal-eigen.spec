# Eigenvalues of symmetric tridiagonal matrices: the drivers and the solvers under them.

define never_falls(array, n) = all(i, 2, n, array[i - 1] <= array[i])
define never_rises(array, n) = all(i, 2, n, array[i - 1] >= array[i])

# Even in single precision.
define squares_fit(array, n) = all(i, 1, n, abs(array[i]) <= 1000000000000000000)

# The last rows of the first `blocks` diagonal blocks of a matrix of order n.
define block_ends(isplit, blocks, n) =
    within(isplit, blocks, 1, n) && all(i, 2, blocks, isplit[i - 1] < isplit[i])

# Divide and conquer leaves orders up to 25 to the QL iteration.
define stedc_divides(compz, n) = compz != 'N' && n > 25

# For an interval's vectors ?stemr first counts its eigenvalues, even in a query. In 3.1.1 that reads
# a diagonal element even at order 0.
define counts_interval(jobz, range) = jobz == 'V' && range == 'V'

routine ?stev
  jobz   flag NV
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  z      real[] out matrix(n, n, ldz); if jobz == 'V'; whole
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [2 * n - 2]; if jobz == 'V'
  info   info
  @cost  eigen_cost(0, jobz, n, n)
  @via   ?stevd if jobz == 'V' && n >= 32 && !graded_tridiagonal(n, d, e)
  @iterates
  @driver

routine ?stevd
  jobz   flag NV
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  z      real[] out matrix(n, n, ldz); if jobz == 'V'; whole
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [lwork]
  lwork  length work; >= n > 1 && jobz == 'V' ? 1 + 4 * n + n * n : 1
  iwork  int[] work [liwork]
  liwork length iwork; >= syevd_iwork(jobz, n)
  info   info
  @cost  eigen_cost(0, jobz, n, n / 3)
  @iterates
  @driver

routine ?stevr
  jobz   flag NV
  range  flag AVI
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  vl     real
  vu     real; require vu > vl if range == 'V' && n > 0
  il     int; >= 1 if range == 'I'; <= max(1, n) if range == 'I'
  iu     int; >= min(n, il) if range == 'I'; <= n if range == 'I'
  abstol real
  m      int& out
  w      real[] out [n]
  z      real[] out matrix(n, wanted, ldz); if jobz == 'V'; bound if range == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  isuppz int[] out [2 * wanted]; if jobz == 'V'; bound if range == 'V'
  work   real[] work [lwork]
  lwork  length work; >= max(1, 20 * n)
  iwork  int[] work [liwork]
  liwork length iwork; >= max(1, 10 * n)
  info   info
  @let   wanted = eigenvalues_wanted(range, n, il, iu)
  @cost  200 * n * wanted
  @iterates
  @kernel partial if range == 'A' && (jobz == 'N' || n < 130)
  @driver

routine ?stevx
  jobz   flag NV
  range  flag AVI
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  vl     real
  vu     real; require vu > vl if range == 'V' && n > 0
  il     int; >= 1 if range == 'I'; <= max(1, n) if range == 'I'
  iu     int; >= min(n, il) if range == 'I'; <= n if range == 'I'
  abstol real
  m      int& out
  w      real[] out [n]
  z      real[] out matrix(n, wanted, ldz); if jobz == 'V'; bound if range == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [5 * n]
  iwork  int[] work [5 * n]
  ifail  int[] out [wanted]; if jobz == 'V'
  info   info
  @let   wanted = eigenvalues_wanted(range, n, il, iu)
  @cost  200 * n * wanted + (jobz == 'V' ? 2 * n * wanted * wanted : 0)
  @iterates
  @driver

routine ?sterf
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  info   info
  @cost  30 * n * n
  @iterates

routine ?steqr
  compz  flag NVI
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  z      real[] inout matrix(n, n, ldz); if compz != 'N'; given compz == 'V'
  ldz    int; >= 1; >= n if compz != 'N'
  work   real[] work [2 * n - 2]; if compz != 'N'
  info   info
  @cost  30 * n * n + (compz == 'N' ? 0 : 6 * n * n * n)
  @iterates

routine ?pteqr
  compz  flag NVI
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  z      real[] inout matrix(n, n, ldz); if compz != 'N'; given compz == 'V'
  ldz    int; >= 1; >= n if compz != 'N'
  work   real[] work [4 * n]
  info   info
  @cost  30 * n * n + (compz == 'N' ? 0 : 6 * n * n * n)
  @iterates

routine ?stedc
  compz  flag NVI
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n - 1]
  z      real[] inout matrix(n, n, ldz); if compz != 'N'; given compz == 'V'
  ldz    int; >= 1; >= n if compz != 'N'
  work   real[] work [lwork]; library least + (stedc_divides(compz, n) && compz == 'V' ? n * n : 0)
  lwork  length work; >= least
  iwork  int[] work [liwork]
  liwork length iwork;
         >= !stedc_divides(compz, n) ? 1 : compz == 'I' ? 3 + 5 * n : 6 + 6 * n + 5 * n * log2(n)
  info   info
  @let   least = compz == 'N' ? 1
         : !stedc_divides(compz, n) ? max(1, 2 * n - 2)
         : compz == 'I' ? 1 + 4 * n + n * n
         : 1 + 3 * n + 2 * n * log2(n) + 3 * n * n
  @cost  30 * n * n + (compz == 'N' ? 0 : 2 * n * n * n)
  @iterates

routine ?stegr
  jobz   flag NV
  range  flag AVI
  n      int; >= 0; >= 1 if counts
  d      real[] inout [n]; if !query || counts; queried
  e      real[] inout [query ? n - 1 : n]; reads [n - 1]; if !query || counts; queried
  vl     real
  vu     real; require vu > vl if range == 'V' && n > 0
  il     int; >= 1 if range == 'I'; <= n if range == 'I'
  iu     int; >= il if range == 'I'; <= n if range == 'I'
  abstol real
  m      int& out
  w      real[] out [n]
  z      real[] out matrix(n, wanted, ldz); if jobz == 'V'; bound if range == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  isuppz int[] out [2 * wanted]; if jobz == 'V'; bound if range == 'V'
  work   real[] work [lwork]
  lwork  length work; >= max(1, (jobz == 'V' ? 18 : 12) * n)
  iwork  int[] work [liwork]
  liwork length iwork; >= max(1, (jobz == 'V' ? 10 : 8) * n)
  info   info
  @let   wanted = eigenvalues_wanted(range, n, il, iu)
  @let   counts = counts_interval(jobz, range)
  @empty n == 0
  @cost  200 * n * wanted
  @iterates

# nzc = -1 asks for the number of columns that z needs, and gets it in z's first element.
routine ?stemr
  jobz   flag NV
  range  flag AVI
  n      int; >= 0; >= 1 if counts
  d      real[] inout [n]; if !asks || counts; queried
  e      real[] inout [asks ? n - 1 : n]; reads [n - 1]; if !asks || counts; queried
  vl     real
  vu     real; require vu > vl if range == 'V' && n > 0
  il     int; >= 1 if range == 'I'; <= n if range == 'I'
  iu     int; >= il if range == 'I'; <= n if range == 'I'
  m      int& out
  w      real[] out [n]; if !counting
  z      real[] out matrix(counting ? 1 : n, counting ? 1 : columns, ldz); if jobz == 'V' && !query || counting;
         queried
  ldz    int; >= 1; >= n if jobz == 'V'
  nzc    int; >= jobz == 'V' && range != 'V' ? wanted : 0 if !counting
  isuppz int[] out [2 * columns]; if jobz == 'V' && !counting
  tryrac bool& inout
  work   real[] work [lwork]
  lwork  length work; >= max(1, (jobz == 'V' ? 18 : 12) * n)
  iwork  int[] work [liwork]
  liwork length iwork; >= max(1, (jobz == 'V' ? 10 : 8) * n)
  info   info
  @let   counting = nzc == -1
  @let   asks = query || counting
  @let   counts = counts_interval(jobz, range)
  @let   wanted = eigenvalues_wanted(range, n, il, iu)
  @let   columns = max(1, min(wanted, nzc))
  @empty n == 0 && !counting
  @java  "a query for the number of columns" if counting
  @java  "rounding can put more eigenvalues in the interval than z has columns"
         if jobz == 'V' && range == 'V' && nzc < n
  @java  "LAPACK indexes by an unset count when it refines an empty interval" if range == 'V' && tryrac
  @cost  200 * n * wanted
  @iterates

routine ?stebz
  range  flag AVI
  order  flag BE
  n      int; >= 0
  vl     real
  vu     real; require vu > vl if range == 'V'
  il     int; >= 1 if range == 'I'; <= max(1, n) if range == 'I'
  iu     int; >= min(n, il) if range == 'I'; <= n if range == 'I'
  abstol real
  d      real[] in [n]
  e      real[] in [n - 1]
  m      int& out
  nsplit int& out
  w      real[] out [n]
  iblock int[] out [n]
  isplit int[] out [n]
  work   real[] work [4 * n]
  iwork  int[] work [3 * n]
  info   info
  @java  "if a square overflows, selecting by index writes before iblock"
         if range == 'I' && !(squares_fit(d, n) && squares_fit(e, n - 1))
  @cost  200 * n * eigenvalues_wanted(range, n, il, iu)
  @iterates

routine ?stein
  n      int; >= 0
  d      real[] in [n]
  e      real[] in [n - 1]
  m      int; >= 0; <= n
  w      real[] in [m]; require all(j, 2, m, iblock[j] != iblock[j - 1] || !(w[j] < w[j - 1]))
  iblock int[] in [m]; require within(iblock, m, 1, n) && never_falls(iblock, m)
  isplit int[] in [iblock[m]]; if n > 1 && m > 0; require block_ends(isplit, iblock[m], n)
  z      real[] out matrix(n, m, ldz)
  ldz    int; >= max(1, n)
  work   real[] work [5 * n]
  iwork  int[] work [n]
  ifail  int[] out [m]
  info   info
  @cost  60 * n * m + 2 * n * m * m
  @iterates

routine ?disna
  job    flag ELR
  m      int; >= 0
  n      int; >= 0 if job != 'E'
  d      real[] in [k];
         require never_falls(d, k) && (signed || d[1] >= 0) || never_rises(d, k) && (signed || d[k] >= 0)
  sep    real[] out [k]
  info   info
  @let   k = job == 'E' ? m : min(m, n)
  @let   signed = job == 'E' || k == 0
