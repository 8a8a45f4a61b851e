# Plane rotations, and the eigenvalues and singular values of 2×2 matrices.

# 3.1.1 never finishes scaling an infinity.
routine ?lartg
  f      real; screened if g != 0
  g      real; screened if f != 0
  cs     real& out
  sn     real& out
  r      real& out
  @java  "since LAPACK 3.10 these rotations have the opposite sign" if f <= 0
  @iterates

routine ?largv
  n      int
  x      real[] inout vector(n, incx)
  incx   int; >= 0 if n > 1
  y      real[] inout vector(n, incy)
  incy   int; >= 0 if n > 1
  c      real[] out vector(n, incc)
  incc   int; >= 0 if n > 1
  @empty n <= 0

routine ?lartv
  n      int
  x      real[] inout vector(n, incx)
  incx   int; >= 0 if n > 1
  y      real[] inout vector(n, incy)
  incy   int; >= 0 if n > 1
  c      real[] in vector(n, incc)
  s      real[] in vector(n, incc)
  incc   int; >= 0 if n > 1
  @empty n <= 0

routine ?lar2v
  n      int
  x      real[] inout vector(n, incx)
  y      real[] inout vector(n, incx)
  z      real[] inout vector(n, incx)
  incx   int; >= 0 if n > 1
  c      real[] in vector(n, incc)
  s      real[] in vector(n, incc)
  incc   int; >= 0 if n > 1
  @empty n <= 0

routine ?lasr
  side   flag LR
  pivot  flag VTB
  direct flag FB
  m      int; >= 0
  n      int; >= 0
  c      real[] in [rotations]
  s      real[] in [rotations]
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  @let   rotations = (side == 'L' ? m : n) - 1
  @empty m == 0 || n == 0
  @cost  6 * m * n

routine ?lae2
  a      real
  b      real
  c      real
  rt1    real& out
  rt2    real& out

routine ?laev2
  a      real
  b      real
  c      real
  rt1    real& out
  rt2    real& out
  cs1    real& out
  sn1    real& out

routine ?las2
  f      real
  g      real
  h      real
  ssmin  real& out
  ssmax  real& out

routine ?lasv2
  f      real
  g      real
  h      real
  ssmin  real& out
  ssmax  real& out
  snr    real& out
  csr    real& out
  snl    real& out
  csl    real& out
