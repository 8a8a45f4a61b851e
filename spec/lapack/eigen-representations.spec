# Bisection and the relatively robust representations (MRRR) of a symmetric tridiagonal matrix.

# Sturm counts grow with the shift only if the squared off-diagonal is not negative; the routines
# index by differences of counts.
define no_negatives(array, n) = all(i, 1, n, !(array[i] < 0))

define block_rows(isplit, block) = isplit[block] - (block == 1 ? 0 : isplit[block - 1])

routine ?laebz
  ijob   int
  nitmax int
  n      int; >= 1 if known && minp > 0
  mmax   int
  minp   int; >= 0 if known; <= mmax if known
  nbmin  int
  abstol real
  reltol real
  pivmin real
  d      real[] in [n]
  e      real[] in [n - 1]
  e2     real[] in [n - 1]
  nval   int[] inout [minp]; if ijob == 3
  ab     real[] inout matrix(intervals, 2, mmax)
  c      real[] inout [intervals]; if ijob != 1
  mout   int& out
  nab    int[] inout matrix(intervals, 2, mmax)
  work   real[] work [intervals]; if ijob != 1 && nbmin > 0
  iwork  int[] work [intervals]; if ijob != 1 && nbmin > 0
  info   info
  @let   known = ijob >= 1 && ijob <= 3
  @let   intervals = ijob == 2 ? mmax : minp
  @empty !known
  @cost  3 * max(0, n) * intervals * (ijob == 1 ? 2 : max(0, min(nitmax, 64)))

routine ?laneg
  n      int; >= 1
  d      real[] in [n]
  lld    real[] in [n - 1]
  sigma  real
  pivmin real
  r      int; >= 1; <= n
  @returns int

routine ?lar1v
  n      int; >= 1
  b1     int; >= 1; <= n
  bn     int; >= b1; <= n
  lambda real
  d      real[] in [n]
  l      real[] in [n - 1]
  ld     real[] in [n - 1]
  lld    real[] in [n - 1]
  pivmin real
  gaptol real
  z      real[] inout [n]
  wantnc bool
  negcnt int& out
  ztz    real& out
  mingma real& out
  r      int& inout; >= 0; <= n
  isuppz int[] out [2]
  nrminv real& out
  resid  real& out
  rqcorr real& out
  work   real[] work [4 * n]

routine ?larra
  n      int; >= 0
  d      real[] in [n]
  e      real[] inout [n - 1]
  e2     real[] inout [n - 1]
  spltol real
  tnrm   real
  nsplit int& out
  isplit int[] out [max(1, n)]
  info   info
  @java  "today's LAPACK reports no block for an empty matrix" if n < 1

# Each interval is widened by multiples of its error until it holds its eigenvalue.
routine ?larrb
  n      int; >= 1
  d      real[] in [n]
  lld    real[] in [n - 1]
  ifirst int; >= 1; <= n
  ilast  int; >= 0; <= n
  rtol1  real
  rtol2  real
  offset int; <= ifirst - 1
  w      real[] inout [ilast - offset]
  wgap   real[] inout [max(ifirst, ilast) - offset]
  werr   real[] inout [ilast - offset]; require all(j, ifirst - offset, ilast - offset, !(werr[j] <= 0))
  work   real[] work [2 * n]
  iwork  int[] work [2 * n]
  pivmin real
  spdiam real
  twist  int
  info   info
  @cost  200 * n * max(0, ilast - ifirst + 1)
  @overflows squares
  @iterates info = 0

routine ?larrc
  jobt   flag any
  n      int; >= 1
  vl     real
  vu     real
  d      real[] in [n]
  e      real[] in [n - 1]
  pivmin real
  eigcnt int& out
  lcnt   int& out
  rcnt   int& out
  info   info

routine ?larrd
  range  flag AVI
  order  flag BE
  n      int; >= 0
  vl     real
  vu     real; require vu > vl if range == 'V'
  il     int; >= 1 if range == 'I'; <= max(1, n) if range == 'I'
  iu     int; >= min(n, il) if range == 'I'; <= n if range == 'I'
  gers   real[] in [2 * n]
  reltol real
  d      real[] in [n]
  e      real[] in [n - 1]
  e2     real[] in [n - 1]; require no_negatives(e2, n - 1)
  pivmin real; > 0 if n > 1
  nsplit int; >= 1 if n > 1; <= n if n > 1
  isplit int[] in [nsplit]; if n > 1; require block_ends(isplit, nsplit, n) && isplit[nsplit] == n
  m      int& out
  w      real[] out [n]
  werr   real[] out [n]
  wl     real& out
  wu     real& out
  iblock int[] out [n]
  indexw int[] out [n]
  work   real[] work [4 * n]
  iwork  int[] work [3 * n]
  info   info
  @java  "selecting by index writes before iblock if gers or isplit do not fit the matrix"
         if range == 'I'
  @empty n == 0
  @cost  200 * n * eigenvalues_wanted(range, n, il, iu)
  @iterates

routine ?larre
  range  flag AVI
  n      int; >= 1
  vl     real& inout
  vu     real& inout; require vu > vl if range == 'V' && n > 1
  il     int; >= 1 if range == 'I'; <= n if range == 'I'
  iu     int; >= il if range == 'I'; <= n if range == 'I'
  d      real[] inout [n]
  e      real[] inout [n]; reads [n - 1]
  e2     real[] inout [n - 1]; require no_negatives(e2, n - 1)
  rtol1  real
  rtol2  real
  spltol real
  nsplit int& out
  isplit int[] out [n]
  m      int& out
  w      real[] out [n]
  werr   real[] out [n]
  wgap   real[] out [n]
  iblock int[] out [n]
  indexw int[] out [n]
  gers   real[] out [2 * n]
  pivmin real& out
  work   real[] work [6 * n]
  iwork  int[] work [5 * n]
  info   info
  @java  "selecting by index writes before iblock if e2 does not fit e" if range == 'I'
  @java  "today's LAPACK reports no block for a matrix of order 1" if n == 1
  @cost  100 * n * eigenvalues_wanted(range, n, il, iu)
  @overflows squares
  @iterates

routine ?larrf
  n      int; >= 1
  d      real[] in [n]
  l      real[] in [n - 1]
  ld     real[] in [n - 1]
  clstrt int; >= 1
  clend  int; >= max(2, clstrt)
  w      real[] in [clend]
  wgap   real[] in [max(clstrt, clend - 1)]
  werr   real[] in [clend]
  spdiam real
  clgapl real
  clgapr real
  pivmin real
  sigma  real& out
  dplus  real[] out [n]
  lplus  real[] out [n - 1]
  work   real[] work [2 * n]
  info   info

# As in ?larrb, but an interval that is already narrow enough is left alone.
routine ?larrj
  n      int
  d      real[] in [n]
  e2     real[] in [n - 1]
  ifirst int; >= 1 if !idle
  ilast  int; >= 0; <= n if !idle
  rtol   real
  offset int; <= ifirst - 1 if !idle
  w      real[] inout [ilast - offset]
  werr   real[] inout [ilast - offset];
         require all(j, ifirst - offset, ilast - offset, !(werr[j] <= 0) || rtol > 0 && w[j] != 0)
  work   real[] work [2 * n]
  iwork  int[] work [2 * n]
  pivmin real
  spdiam real
  info   info
  @let   idle = ilast < ifirst
  @empty idle
  @cost  200 * n * (ilast - ifirst + 1)
  @overflows squares
  @iterates info = 0

routine ?larrk
  n      int; >= 1
  iw     int
  gl     real
  gu     real
  d      real[] in [n]
  e2     real[] in [n - 1]
  pivmin real
  reltol real
  w      real& out
  werr   real& out
  info   info
  @cost  200 * n

routine ?larrr
  n      int; >= 1
  d      real[] in [n]
  e      real[] in [n - 1]
  info   info

# Within a block the eigenvalues must be consecutive ones, each with an error for ?larrb to widen by.
routine ?larrv
  n      int; >= 1
  vl     real
  vu     real
  d      real[] inout [n]
  l      real[] inout [n]
  pivmin real; screened
  isplit int[] in [iblock[m]]; require block_ends(isplit, iblock[m], n)
  m      int; >= 1; <= n
  dol    int; >= 1
  dou    int; >= dol; <= m
  minrgp real; screened
  rtol1  real& inout; screened
  rtol2  real& inout; screened
  w      real[] inout [m]
  werr   real[] inout [m]; require all(j, 1, m,
         !(werr[j] <= 0) || iblock[j] < 1 || iblock[j] > iblock[m] || block_rows(isplit, iblock[j]) == 1)
  wgap   real[] inout [m]
  iblock int[] in [m]; require within(iblock, m, 1, n) && never_falls(iblock, m)
  indexw int[] in [m];
         require all(j, 1, m, indexw[j] >= 1 && indexw[j] <= block_rows(isplit, iblock[j]))
           && all(j, 2, m, iblock[j] != iblock[j - 1] || indexw[j] == indexw[j - 1] + 1)
  gers   real[] in [2 * n]
  z      real[] out matrix(n, m, ldz)
  ldz    int; >= n
  isuppz int[] out [2 * m]
  work   real[] work [12 * n]
  iwork  int[] work [7 * n]
  info   info
  @cost  200 * n * m
  @overflows squares
  @iterates
