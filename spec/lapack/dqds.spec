# Singular values of a bidiagonal matrix by the differential quotient-difference algorithm (dqds).

# Row i's q and e lie in z at 4i - 3 and 4i - 1, or one further when pp is 1. The search for a
# shift ends only if none is negative, and a zero q never meets a zero e.
define qd_segment(z, i0, n0, pp) =
    all(i, i0, n0, !(z[4 * i - 3 + pp] < 0)) && all(i, i0, n0 - 1, !(z[4 * i - 1 + pp] < 0))
    && (all(i, i0, n0, z[4 * i - 3 + pp] != 0) || all(i, i0, n0 - 3, z[4 * i - 1 + pp] != 0))

routine ?lasq1
  n      int; >= 0
  d      real[] inout [n]
  e      real[] inout [n]; reads [n - 1]
  work   real[] work [4 * n]
  info   info
  @cost  30 * n * n
  @iterates

routine ?lasq2
  n      int; >= 0
  z      real[] inout [4 * n]; reads [2 * n - 1]; require no_negatives(z, 2 * n - 1)
  info   info
  @cost  30 * n * n
  @iterates

routine ?lasq3
  i0     int; >= 1 if n0 >= i0
  n0     int& inout
  z      real[] inout [4 * n0]; require qd_segment(z, i0, n0, pp)
  pp     int; >= 0 if n0 >= i0; <= 1 if n0 >= i0
  dmin   real& inout
  sigma  real& inout
  desig  real& inout
  qmax   real& inout
  nfail  int& inout
  iter   int& inout
  ndiv   int& inout
  ieee   bool
  @signature old
  @empty n0 < i0
  @iterates

# Today's ?lasq2 also passes pp = 2, which F2J cannot serve.
routine ?lasq3
  i0     int; >= 1 if n0 >= i0
  n0     int& inout
  z      real[] inout [4 * n0]; require qd_segment(z, i0, n0, pp)
  pp     int; >= 0 if n0 >= i0; <= 1 if n0 >= i0
  dmin   real& inout
  sigma  real& inout
  desig  real& inout
  qmax   real& inout
  nfail  int& inout
  iter   int& inout
  ndiv   int& inout
  ieee   bool
  ttype  int& inout
  dmin1  real& inout
  dmin2  real& inout
  dn     real& inout
  dn1    real& inout
  dn2    real& inout
  g      real& inout
  tau    real& inout
  @signature new
  @since 3.2
  @fallback ?lazq3
  @empty n0 < i0
  @iterates

routine ?lazq3
  i0     int; >= 1 if n0 >= i0
  n0     int& inout
  z      real[] inout [4 * n0]; require qd_segment(z, i0, n0, pp)
  pp     int; >= 0 if n0 >= i0; <= 1 if n0 >= i0
  dmin   real& inout
  sigma  real& inout
  desig  real& inout
  qmax   real& inout
  nfail  int& inout
  iter   int& inout
  ndiv   int& inout
  ieee   bool
  ttype  int& inout
  dmin1  real& inout
  dmin2  real& inout
  dn     real& inout
  dn1    real& inout
  dn2    real& inout
  tau    real& inout
  @java  "removed in LAPACK 3.2"
  @empty n0 < i0
  @iterates

routine ?lasq4
  i0     int; >= 1 if !idle
  n0     int; >= 3 if !idle
  z      real[] in [4 * n0]
  pp     int; >= 0 if !idle; <= 1 if !idle
  n0in   int
  dmin   real
  dmin1  real
  dmin2  real
  dn     real
  dn1    real
  dn2    real
  tau    real& inout
  ttype  int& inout
  @signature old
  @let   idle = dmin <= 0
  @empty idle

routine ?lasq4
  i0     int; >= 1 if !idle
  n0     int; >= 3 if !idle
  z      real[] in [4 * n0]
  pp     int; >= 0 if !idle; <= 1 if !idle
  n0in   int
  dmin   real
  dmin1  real
  dmin2  real
  dn     real
  dn1    real
  dn2    real
  tau    real& inout
  ttype  int& inout
  g      real& inout
  @signature new
  @since 3.2
  @fallback ?lazq4
  @let   idle = dmin <= 0
  @empty idle

routine ?lazq4
  i0     int; >= 1 if !idle
  n0     int; >= 3 if !idle
  z      real[] in [4 * n0]
  pp     int; >= 0 if !idle; <= 1 if !idle
  n0in   int
  dmin   real
  dmin1  real
  dmin2  real
  dn     real
  dn1    real
  dn2    real
  tau    real& inout
  ttype  int& inout
  g      real& inout
  @java  "removed in LAPACK 3.2"
  @let   idle = dmin <= 0
  @empty idle

routine ?lasq5
  i0     int; >= 1 if !idle
  n0     int; >= 0
  z      real[] inout [4 * n0]
  pp     int; >= 0 if !idle; <= 1 if !idle
  tau    real
  dmin   real& out
  dmin1  real& out
  dmin2  real& out
  dn     real& out
  dnm1   real& out
  dnm2   real& out
  ieee   bool
  @signature old
  @let   idle = n0 - i0 <= 1
  @empty idle

routine ?lasq5
  i0     int; >= 1 if !idle
  n0     int; >= 0
  z      real[] inout [4 * n0]
  pp     int; >= 0 if !idle; <= 1 if !idle
  tau    real
  sigma  real
  dmin   real& out
  dmin1  real& out
  dmin2  real& out
  dn     real& out
  dnm1   real& out
  dnm2   real& out
  ieee   bool
  eps    real
  @signature new
  @since 3.5
  @let   idle = n0 - i0 <= 1
  @empty idle

routine ?lasq6
  i0     int; >= 1 if !idle
  n0     int; >= 0
  z      real[] inout [4 * n0]
  pp     int; >= 0 if !idle; <= 1 if !idle
  dmin   real& out
  dmin1  real& out
  dmin2  real& out
  dn     real& out
  dnm1   real& out
  dnm2   real& out
  @let   idle = n0 - i0 <= 1
  @empty idle
