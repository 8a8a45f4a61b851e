# Random numbers and sorting.

routine ?larnv
  idist  int
  iseed  int[] inout [4]
  n      int
  x      real[] out [n]; if idist >= 1 && idist <= 3
  @empty n <= 0
  @cost  30 * n

routine ?laruv
  iseed  int[] inout [4]
  n      int
  x      real[] out [min(n, 128)]
  @java  "3.1.1 clears the seed when no number is drawn" if n < 1

routine ?lasrt
  id     flag ID
  n      int; >= 0
  d      real[] inout [n]
  info   info
  @cost  2 * n * log2(n)
