# Routines that netlib lacks, for MLlib's loops. Indices count from 0, as Spark's do.

define indexes(array, n, size) = reach(array, n) <= size
define ascends(array, n) = all(i, 1, n, array[i] >= 0 && array[i] <= array[i + 1])

# AP += A * diag(w) * A', in the packed upper triangle.
routine dsprk
  n        int; >= 0
  m        int; >= 0
  a        double[] in matrix(n, m, n)
  w        double[] in [m]
  ap       double[] inout [packed(n)]
  @cost    n * (n + 1) * m

# As ?gemm, but an element's bits depend only on its own row of A and column of B, not on its place
# or on m and n. Libraries round differently at the edges of their tiles.
routine ?matmul
  transa   flag NT
  transb   flag NT
  m        int; >= 0
  n        int; >= 0
  k        int; >= 1
  alpha    real; != 0
  a        real[] in matrix(arows, transa == 'N' ? k : m, lda)
  lda      int; >= max(1, arows)
  b        real[] in matrix(brows, transb == 'N' ? n : k, ldb)
  ldb      int; >= max(1, brows)
  beta     real
  c        real[] inout matrix(m, n, ldc)
  ldc      int; >= max(1, m)
  @let     arows = transa == 'N' ? m : k
  @let     brows = transb == 'N' ? k : n
  @cost    2 * m * n * k

# y = x, in double precision.
routine dwiden
  n        int; >= 0
  x        float[] in [n]
  y        double[] out [n]
  @cost    4 * n

# Y += W * X. Column j of X has the entries from starts[j] up to starts[j + 1], and `indices` and
# `values` begin with the entry starts[1].
routine ?gather
  k        int; >= 0
  m        int; >= 0
  n        int; >= 0
  starts   int[] in [m + 1]; require ascends(starts, m)
  indices  int[] in [entries]; require indexes(indices, entries, n)
  values   real[] in [entries]
  w        real[] in matrix(k, n, k)
  y        real[] inout matrix(k, m, k)
  @let     entries = starts[m + 1] - starts[1]
  @cost    2 * k * entries

# W += Y * X', with X as in ?gather.
routine dscatter
  k        int; >= 0
  m        int; >= 0
  n        int; >= 0
  starts   int[] in [m + 1]; require ascends(starts, m)
  indices  int[] in [entries]; require indexes(indices, entries, n)
  values   double[] in [entries]
  y        double[] in matrix(k, m, k)
  w        double[] inout matrix(k, n, k)
  @let     entries = starts[m + 1] - starts[1]
  @cost    2 * k * entries

# The weighted cross-entropy of the softmax of each column of margins, which become its gradient.
routine dsoftmax
  k        int; >= 1
  m        int; >= 0
  labels   int[] in [m]; require indexes(labels, m, k)
  weights  double[] in [m]
  margins  double[] inout matrix(k, m, k)
  @returns double
  @cost    40 * (k + 1) * m

# The same for two classes, with one margin for each label.
routine dlogistic
  m        int; >= 0
  labels   int[] in [m]; require indexes(labels, m, 2)
  weights  double[] in [m]
  margins  double[] inout [m]
  @returns double
  @cost    120 * m

# For each column of A: the row of its largest element, that element, and the largest of the others.
routine stoptwo
  k        int; >= 1
  m        int; >= 0
  a        float[] in matrix(k, m, k)
  rows     int[] out [m]
  top      float[] out matrix(2, m, 2)
  @cost    6 * k * m

# y = digamma(x) - digamma(total) for positive x: the mean logarithm of a Dirichlet variable whose
# parameters, of which x may be a part, add up to total. With job E, its exponential.
routine ddirichlet
  job      flag LE
  n        int; >= 0
  total    double
  x        double[] in [n]
  y        double[] out [n]
  @cost    120 * n

# ratios = counts / (A' * x + least), and then y = A * ratios: one step of LDA's inference,
# which fits a document's topic weights x to its word counts.
routine dldastep
  k        int; >= 0
  m        int; >= 0
  a        double[] in matrix(k, m, k)
  x        double[] in [k]
  counts   double[] in [m]
  least    double
  ratios   double[] out [m]
  y        double[] out [k]
  @cost    4 * k * m

# The sum of x[i] * x[j] * V[:, i]' * V[:, j] over all pairs i < j of a sparse x; and sums = V * x.
routine dpairsum
  k        int; >= 0
  n        int; >= 0
  entries  int; >= 0
  indices  int[] in [entries]; require indexes(indices, entries, n)
  values   double[] in [entries]
  v        double[] in matrix(k, n, k)
  sums     double[] out [k]
  @returns double
  @cost    4 * k * entries

# G += alpha * the gradient of dpairsum with respect to V.
routine dpairgrad
  k        int; >= 0
  n        int; >= 0
  entries  int; >= 0
  indices  int[] in [entries]; require indexes(indices, entries, n)
  values   double[] in [entries]
  v        double[] in matrix(k, n, k)
  sums     double[] in [k]
  alpha    double
  g        double[] inout matrix(k, n, k)
  @cost    4 * k * entries

# One step of skip-gram with hierarchical softmax for each context in turn: its column of `words`
# learns to predict the `codes` at the distinct columns `path` of `nodes`, which learn too.
# The logistic function of a product p is sigmoid[(p + limit) * steps]. From `limit` on, either way,
# a node is left alone; `updates` counts the other times.
routine sskipgram
  k        int; >= 0
  n        int; >= 0
  count    int; >= 0
  contexts int[] in [count]; require indexes(contexts, count, n)
  depth    int; >= 0; <= 64
  path     int[] in [depth]; require indexes(path, depth, n)
  codes    int[] in [depth]
  rate     double
  limit    float; > 0
  steps    double; > 0
  size     int; require size > 2 * limit * steps
  sigmoid  float[] in [size]
  words    float[] inout matrix(k, n, k)
  nodes    float[] inout matrix(k, n, k)
  updates  int[] inout [n]
  @cost    6 * k * depth * count

# y += W * x for a sparse x. Each product is rounded before it is added, and in the order of the
# entries, which gives the bits of a plain loop in Java.
routine dcombine
  k        int; >= 0
  n        int; >= 0
  entries  int; >= 0
  indices  int[] in [entries]; require indexes(indices, entries, n)
  values   double[] in [entries]
  w        double[] in matrix(k, n, k)
  y        double[] inout [k]
  @cost    2 * k * entries

# C += A * B for sparse A, of m by k, and sparse B, of k by n. Each is given as X is in ?gather.
routine dspgemm
  m        int; >= 0
  n        int; >= 0
  k        int; >= 0
  astarts  int[] in [k + 1]; require ascends(astarts, k)
  aindices int[] in [aentries]; require indexes(aindices, aentries, m)
  avalues  double[] in [aentries]
  bstarts  int[] in [n + 1]; require ascends(bstarts, n)
  bindices int[] in [bentries]; require indexes(bindices, bentries, k)
  bvalues  double[] in [bentries]
  c        double[] inout matrix(m, n, m)
  @let     aentries = astarts[k + 1] - astarts[1]
  @let     bentries = bstarts[n + 1] - bstarts[1]
  @cost    2 * bentries * (1 + aentries / max(1, k))

# AP += X * diag(w) * X' in the packed upper triangle, with X as in ?gather and the indices in each
# of its columns ascending. `work` is where X is sorted by index.
routine dspsprk
  n        int; >= 0
  m        int; >= 0
  starts   int[] in [m + 1]; require ascends(starts, m)
  indices  int[] in [entries]; require indexes(indices, entries, n)
  values   double[] in [entries]
  w        double[] in [m]
  ap       double[] inout [packed(n)]
  work     int[] inout [n + 2 * entries]
  @let     entries = starts[m + 1] - starts[1]
  @cost    entries * (1 + entries / max(1, m))

# Welford's update of the sums of weights, the means and the first m sums of squared deviations, by each
# element of x that is not zero. m is n or zero.
routine dmoments
  n        int; >= 0
  m        int; >= 0
  weight   double
  x        double[] in [n]
  weights  double[] inout [n]
  means    double[] inout [n]
  deviations double[] inout [m]
  @cost    10 * n

# The squared norm of R * x - c for each column x of X. R is upper triangular, with its zeros stored,
# and c follows it as one more column.
routine dmahalanobis
  n        int; >= 0
  m        int; >= 0
  r        double[] in matrix(n, n + 1, ldr)
  ldr      int; >= max(1, n)
  x        double[] in matrix(n, m, n)
  squares  double[] out [m]
  @cost    n * n * m

# g = alpha * x / divisors, and the sum of x * x / divisors. Where a divisor is negative, g is zero
# and the sum gets nothing.
routine dridge
  n        int; >= 0
  alpha    double
  divisors double[] in [n]
  x        double[] in [n]
  g        double[] out [n]
  @returns double
  @cost    8 * n

# The sum of penalties * |x|. y is the pseudo-gradient: the least element of g plus that sum's
# subdifferential.
routine dlasso
  n        int; >= 0
  penalties double[] in [n]
  x        double[] in [n]
  g        double[] in [n]
  y        double[] out [n]
  @returns double
  @cost    8 * n

# y = x + step * d, with zero wherever that leaves the orthant of x. A zero of x takes the sign of -g.
routine dorthant
  n        int; >= 0
  step     double
  x        double[] in [n]
  d        double[] in [n]
  g        double[] in [n]
  y        double[] out [n]
  @cost    8 * n

# y = d wherever d * g is negative, and zero elsewhere.
routine ddownhill
  n        int; >= 0
  d        double[] in [n]
  g        double[] in [n]
  y        double[] out [n]
  @cost    8 * n

# y = 1 / (1 + exp(-x)). x may be y.
routine dsigmoid
  n        int; >= 0
  x        double[] in [n]
  y        double[] out [n]
  @cost    40 * n

# y = (1 - z) * z * d: the gradient d, taken back through the sigmoid whose values are z.
routine dsigmoidback
  n        int; >= 0
  z        double[] in [n]
  d        double[] in [n]
  y        double[] out [n]
  @cost    8 * n

# For each j, the least of ((1 + i) * a[j] + b[j]) mod prime over the indices i. All these numbers
# lie from zero up to the prime.
routine dminhash
  k        int; >= 0
  entries  int; >= 1
  prime    int; >= 1
  indices  int[] in [entries]
  a        int[] in [k]; require indexes(a, k, prime)
  b        int[] in [k]; require indexes(b, k, prime)
  least    double[] out [k]
  @cost    8 * k * entries
