# BLAS. With `alpha = 0` the reference code reads no input, and libraries differ on whether NaN
# gets through, so those calls stay in Java.

# Level 1

routine ?asum
  n      int
  x      real[] in vector(n, incx)
  incx   int
  @returns real
  @empty n <= 0 || incx == 0
  @cost  2 * n
  @unsigned incx
  @kernel
  @java_kernel

routine ?axpy
  n      int
  alpha  real
  x      real[] in vector(n, incx)
  incx   int
  y      real[] inout vector(n, incy)
  incy   int
  @empty n <= 0 || alpha == 0
  @java  "Libraries differ on a stride of zero" if incx == 0 || incy == 0
  @cost  2 * n
  @kernel
  @java_kernel

routine ?copy
  n      int
  x      real[] in vector(n, incx)
  incx   int
  y      real[] out vector(n, incy)
  incy   int
  @empty n <= 0
  @java  "Libraries differ on a stride of zero" if incx == 0 || incy == 0
  @cost  2 * n
  @java_kernel

routine ?dot
  n      int
  x      real[] in vector(n, incx)
  incx   int
  y      real[] in vector(n, incy)
  incy   int
  @returns real
  @empty n <= 0
  @java  "Libraries differ on a stride of zero" if incx == 0 || incy == 0
  @cost  2 * n
  @kernel
  @java_kernel

routine sdsdot
  n      int
  sb     float
  x      float[] in vector(n, incx)
  incx   int
  y      float[] in vector(n, incy)
  incy   int
  @returns float
  @empty n <= 0
  @java  "Libraries differ on a stride of zero" if incx == 0 || incy == 0
  @cost  2 * n

routine ?nrm2
  n      int
  x      real[] in vector(n, incx)
  incx   int
  @returns real
  @empty n <= 0 || incx <= 0
  @cost  2 * n
  @kernel
  @java_kernel

routine ?rot
  n      int
  x      real[] inout vector(n, incx)
  incx   int
  y      real[] inout vector(n, incy)
  incy   int
  c      real
  s      real
  @empty n <= 0
  @java  "Libraries differ on a stride of zero" if incx == 0 || incy == 0
  @cost  6 * n
  @kernel
  @java_kernel

routine ?rotg
  a      real& inout
  b      real& inout
  c      real& out
  s      real& out
  @java  "A few operations, far cheaper than a native call"

routine ?rotm
  n      int
  x      real[] inout vector(n, incx)
  incx   int
  y      real[] inout vector(n, incy)
  incy   int
  param  real[] in [5]
  @java  "Libraries differ on a stride of zero" if incx == 0 || incy == 0
  @java  "Nothing to rotate" if n <= 0
  @cost  6 * n

routine ?rotmg
  d1     real& inout; screened
  d2     real& inout; screened
  x1     real& inout
  y1     real
  param  real[] out [5]
  @iterates
  @java  "A few operations, far cheaper than a native call"

routine ?scal
  n      int
  alpha  real
  x      real[] inout vector(n, incx)
  incx   int
  @empty n <= 0 || incx <= 0
  @java  "Libraries differ on zero times NaN" if alpha == 0
  @cost  n
  @kernel
  @java_kernel

routine ?swap
  n      int
  x      real[] inout vector(n, incx)
  incx   int
  y      real[] inout vector(n, incy)
  incy   int
  @empty n <= 0
  @java  "Libraries differ on a stride of zero" if incx == 0 || incy == 0
  @cost  2 * n
  @kernel

routine i?amax
  n      int
  x      real[] in vector(n, incx)
  incx   int
  @returns int
  @empty n <= 0 || incx <= 0
  @cost  2 * n
  @kernel
  @java_kernel

routine lsame
  ca     text
  cb     text
  @returns bool
  @java  "A few operations, far cheaper than a native call"

# Level 2

routine ?gbmv
  trans  flag NTC
  m      int; >= 0
  n      int; >= 0
  kl     int; >= 0
  ku     int; >= 0
  alpha  real
  a      real[] in band(m, n, kl, ku, lda); if alpha != 0
  lda    int; >= kl + ku + 1
  x      real[] in vector(trans == 'N' ? n : m, incx); if alpha != 0
  incx   int; != 0
  beta   real
  y      real[] inout vector(trans == 'N' ? m : n, incy); given beta != 0
  incy   int; != 0
  @empty m == 0 || n == 0 || (alpha == 0 && beta == 1)
  @java  "No input is read" if alpha == 0
  @cost  2 * n * min(m, kl + ku + 1)
  @kernel partial if incx == 1 && incy == 1
  @java_kernel Columns if incx == 1 && incy == 1

routine ?gemv
  trans  flag NTC
  m      int; >= 0
  n      int; >= 0
  alpha  real
  a      real[] in matrix(m, n, lda); if alpha != 0
  lda    int; >= max(1, m)
  x      real[] in vector(trans == 'N' ? n : m, incx); if alpha != 0
  incx   int; != 0
  beta   real
  y      real[] inout vector(trans == 'N' ? m : n, incy); given beta != 0
  incy   int; != 0
  @empty m == 0 || n == 0 || (alpha == 0 && beta == 1)
  @java  "No input is read" if alpha == 0
  @cost  2 * m * n
  @driver
  @kernel
  @java_kernel

routine ?ger
  m      int; >= 0
  n      int; >= 0
  alpha  real
  x      real[] in vector(m, incx)
  incx   int; != 0
  y      real[] in vector(n, incy)
  incy   int; != 0
  a      real[] inout matrix(m, n, lda)
  lda    int; >= max(1, m)
  @empty m == 0 || n == 0 || alpha == 0
  @cost  2 * m * n
  @kernel
  @java_kernel

routine ?sbmv
  uplo   flag UL
  n      int; >= 0
  k      int; >= 0
  alpha  real
  a      real[] in band(n, n, uplo == 'U' ? 0 : k, uplo == 'U' ? k : 0, lda); if alpha != 0
  lda    int; >= k + 1
  x      real[] in vector(n, incx); if alpha != 0
  incx   int; != 0
  beta   real
  y      real[] inout vector(n, incy); given beta != 0
  incy   int; != 0
  @empty n == 0 || (alpha == 0 && beta == 1)
  @java  "No input is read" if alpha == 0
  @cost  2 * n * min(n, 2 * k + 1)
  @kernel partial if incx == 1 && incy == 1
  @java_kernel Columns if incx == 1 && incy == 1

routine ?spmv
  uplo   flag UL
  n      int; >= 0
  alpha  real
  ap     real[] in [packed(n)]; if alpha != 0
  x      real[] in vector(n, incx); if alpha != 0
  incx   int; != 0
  beta   real
  y      real[] inout vector(n, incy); given beta != 0
  incy   int; != 0
  @empty n == 0 || (alpha == 0 && beta == 1)
  @java  "No input is read" if alpha == 0
  @cost  2 * n * n
  @kernel
  @java_kernel

routine ?symv
  uplo   flag UL
  n      int; >= 0
  alpha  real
  a      real[] in triangle(uplo, n, lda); if alpha != 0
  lda    int; >= max(1, n)
  x      real[] in vector(n, incx); if alpha != 0
  incx   int; != 0
  beta   real
  y      real[] inout vector(n, incy); given beta != 0
  incy   int; != 0
  @empty n == 0 || (alpha == 0 && beta == 1)
  @java  "No input is read" if alpha == 0
  @cost  2 * n * n
  @kernel
  @java_kernel Columns if incx == 1 && incy == 1

routine ?spr
  uplo   flag UL
  n      int; >= 0
  alpha  real
  x      real[] in vector(n, incx)
  incx   int; != 0
  ap     real[] inout [packed(n)]
  @empty n == 0 || alpha == 0
  @cost  n * n
  @kernel
  @java_kernel

routine ?spr2
  uplo   flag UL
  n      int; >= 0
  alpha  real
  x      real[] in vector(n, incx)
  incx   int; != 0
  y      real[] in vector(n, incy)
  incy   int; != 0
  ap     real[] inout [packed(n)]
  @empty n == 0 || alpha == 0
  @cost  2 * n * n
  @kernel
  @java_kernel Columns if incx == 1 && incy == 1

routine ?syr
  uplo   flag UL
  n      int; >= 0
  alpha  real
  x      real[] in vector(n, incx)
  incx   int; != 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  @empty n == 0 || alpha == 0
  @cost  n * n
  @kernel
  @java_kernel

routine ?syr2
  uplo   flag UL
  n      int; >= 0
  alpha  real
  x      real[] in vector(n, incx)
  incx   int; != 0
  y      real[] in vector(n, incy)
  incy   int; != 0
  a      real[] inout triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  @empty n == 0 || alpha == 0
  @cost  2 * n * n
  @kernel
  @java_kernel Columns if incx == 1 && incy == 1

routine ?tbmv
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  k      int; >= 0
  a      real[] in band(n, n, uplo == 'U' ? 0 : k, uplo == 'U' ? k : 0, lda)
  lda    int; >= k + 1
  x      real[] inout vector(n, incx)
  incx   int; != 0
  @empty n == 0
  @cost  n * min(n, 2 * k + 1)
  @kernel partial if incx == 1
  @java_kernel Columns if incx == 1

routine ?tbsv
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  k      int; >= 0
  a      real[] in band(n, n, uplo == 'U' ? 0 : k, uplo == 'U' ? k : 0, lda)
  lda    int; >= k + 1
  x      real[] inout vector(n, incx)
  incx   int; != 0
  @empty n == 0
  @cost  n * min(n, 2 * k + 1)

routine ?tpmv
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  ap     real[] in [packed(n)]
  x      real[] inout vector(n, incx)
  incx   int; != 0
  @empty n == 0
  @cost  n * n
  @kernel
  @java_kernel Columns if incx == 1

routine ?tpsv
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  ap     real[] in [packed(n)]
  x      real[] inout vector(n, incx)
  incx   int; != 0
  @empty n == 0
  @cost  n * n
  @kernel

routine ?trmv
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  x      real[] inout vector(n, incx)
  incx   int; != 0
  @empty n == 0
  @cost  n * n
  @kernel
  @java_kernel Columns if incx == 1

routine ?trsv
  uplo   flag UL
  trans  flag NTC
  diag   flag NU
  n      int; >= 0
  a      real[] in triangle(uplo, n, lda)
  lda    int; >= max(1, n)
  x      real[] inout vector(n, incx)
  incx   int; != 0
  @empty n == 0
  @cost  n * n
  @kernel

# Level 3

routine ?gemm
  transa flag NTC
  transb flag NTC
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0
  alpha  real
  a      real[] in matrix(arows, transa == 'N' ? k : m, lda); if alpha != 0
  lda    int; >= max(1, arows)
  b      real[] in matrix(brows, transb == 'N' ? n : k, ldb); if alpha != 0
  ldb    int; >= max(1, brows)
  beta   real
  c      real[] inout matrix(m, n, ldc); given beta != 0; whole
  ldc    int; >= max(1, m)
  @let   arows = transa == 'N' ? m : k
  @let   brows = transb == 'N' ? k : n
  @empty m == 0 || n == 0 || ((alpha == 0 || k == 0) && beta == 1)
  @java  "No input is read" if alpha == 0 || k == 0
  @cost  2 * m * n * k
  @driver
  @gpu
  @kernel
  @java_kernel

routine ?symm
  side   flag LR
  uplo   flag UL
  m      int; >= 0
  n      int; >= 0
  alpha  real
  a      real[] in triangle(uplo, order, lda); if alpha != 0
  lda    int; >= max(1, order)
  b      real[] in matrix(m, n, ldb); if alpha != 0
  ldb    int; >= max(1, m)
  beta   real
  c      real[] inout matrix(m, n, ldc); given beta != 0; whole
  ldc    int; >= max(1, m)
  @let   order = side == 'L' ? m : n
  @empty m == 0 || n == 0 || (alpha == 0 && beta == 1)
  @java  "No input is read" if alpha == 0
  @cost  2 * m * n * order
  @driver
  @gpu
  @kernel
  @java_kernel TinyProducts if order <= 8

routine ?syrk
  uplo   flag UL
  trans  flag NTC
  n      int; >= 0
  k      int; >= 0
  alpha  real
  a      real[] in matrix(rows, cols, lda); if alpha != 0
  lda    int; >= max(1, rows)
  beta   real
  c      real[] inout triangle(uplo, n, ldc); given beta != 0; whole
  ldc    int; >= max(1, n)
  @let   rows = trans == 'N' ? n : k
  @let   cols = trans == 'N' ? k : n
  @empty n == 0 || ((alpha == 0 || k == 0) && beta == 1)
  @java  "No input is read" if alpha == 0 || k == 0
  @cost  n * n * k
  @driver
  @gpu
  @kernel
  @java_kernel TinyProducts if n * k <= 64

routine ?syr2k
  uplo   flag UL
  trans  flag NTC
  n      int; >= 0
  k      int; >= 0
  alpha  real
  a      real[] in matrix(rows, cols, lda); if alpha != 0
  lda    int; >= max(1, rows)
  b      real[] in matrix(rows, cols, ldb); if alpha != 0
  ldb    int; >= max(1, rows)
  beta   real
  c      real[] inout triangle(uplo, n, ldc); given beta != 0; whole
  ldc    int; >= max(1, n)
  @let   rows = trans == 'N' ? n : k
  @let   cols = trans == 'N' ? k : n
  @empty n == 0 || ((alpha == 0 || k == 0) && beta == 1)
  @java  "No input is read" if alpha == 0 || k == 0
  @cost  2 * n * n * k
  @driver
  @gpu
  @kernel
  @java_kernel TinyProducts if n * k <= 64

routine ?trmm
  side   flag LR
  uplo   flag UL
  transa flag NTC
  diag   flag NU
  m      int; >= 0
  n      int; >= 0
  alpha  real
  a      real[] in triangle(uplo, order, lda); if alpha != 0
  lda    int; >= max(1, order)
  b      real[] inout matrix(m, n, ldb); whole
  ldb    int; >= max(1, m)
  @let   order = side == 'L' ? m : n
  @empty m == 0 || n == 0
  @java  "No input is read" if alpha == 0
  @cost  m * n * order
  @driver
  @gpu
  @kernel
  @java_kernel TinyProducts if m * n <= 64

routine ?trsm
  side   flag LR
  uplo   flag UL
  transa flag NTC
  diag   flag NU
  m      int; >= 0
  n      int; >= 0
  alpha  real
  a      real[] in triangle(uplo, order, lda); if alpha != 0
  lda    int; >= max(1, order)
  b      real[] inout matrix(m, n, ldb); whole
  ldb    int; >= max(1, m)
  @let   order = side == 'L' ? m : n
  @empty m == 0 || n == 0
  @java  "No input is read" if alpha == 0
  @cost  m * n * order
  @driver
  @gpu
  @kernel
