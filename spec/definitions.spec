# Formulas that routines of several families share.

define packed(n) = n * (n + 1) / 2
define within(array, n, lo, hi) = all(i, 1, n, array[i] >= lo && array[i] <= hi)
define permutation(array, n) = within(array, n, 1, n) && distinct(array, n)
define block_pivots(array, n) = all(i, 1, n, array[i] != 0 && abs(array[i]) <= n) && paired(array, n)
