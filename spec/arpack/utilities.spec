# ARPACK's sorting, printing, timing and integer helpers.

routine ?sortr
  which  text
  apply  bool
  n      int
  x1     real[] inout [n]
  x2     real[] inout [n]; if apply

routine ?sortc
  which  text
  apply  bool
  n      int
  xreal  real[] inout [n]
  ximag  real[] inout [n]
  y      real[] inout [n]; if apply

routine ?sesrt
  which  text
  apply  bool
  n      int
  x      real[] inout [n]
  na     int
  a      real[] inout matrix(na, n, lda); if apply
  lda    int

routine ?mout
  lout   int
  m      int
  n      int
  a      real[] in matrix(m, n, lda); if lda > 0
  lda    int
  idigit int
  ifmt   text

routine ?vout
  lout   int
  n      int
  sx     real[] in [n]
  idigit int
  ifmt   text

routine ivout
  lout   int
  n      int
  ix     int[] in [n]
  idigit int
  ifmt   text

routine ?statn

routine ?stats

routine second
  t      float& out

routine icnteq
  n      int
  array  int[] in [n]
  value  int
  @returns int

routine icopy
  n      int
  lx     int[] in vector(n, incx)
  incx   int
  ly     int[] out vector(n, incy)
  incy   int

routine iswap
  n      int
  sx     int[] inout vector(n, incx)
  incx   int
  sy     int[] inout vector(n, incy)
  incy   int

# The stride is ignored.
routine iset
  n      int
  value  int
  array  int[] out [n]
  inc    int
