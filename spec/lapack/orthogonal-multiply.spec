# Multiplying by an orthogonal matrix held as reflectors; nq is its order and nw is c's other size.

define reflect_cost(nq, nw, k) = 2 * nw * k * (2 * nq - k)

routine ?ormqr
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  a      real[] restored matrix(nq, k, lda)
  lda    int; >= max(1, nq)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc); whole
  ldc    int; >= max(1, m)
  work   real[] work [lwork]
  lwork  length work; >= max(1, nw)
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, k)
  @empty min(m, n, k) == 0
  @driver
  @kernel partial

routine ?orm2r
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  a      real[] restored matrix(nq, k, lda)
  lda    int; >= max(1, nq)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [nw]
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, k)
  @empty min(m, n, k) == 0

routine ?ormql
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  a      real[] restored matrix(nq, k, lda)
  lda    int; >= max(1, nq)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [lwork]
  lwork  length work; >= max(1, nw)
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, k)
  @empty min(m, n, k) == 0

routine ?orm2l
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  a      real[] restored matrix(nq, k, lda)
  lda    int; >= max(1, nq)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [nw]
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, k)
  @empty min(m, n, k) == 0

routine ?ormlq
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  a      real[] restored matrix(k, nq, lda)
  lda    int; >= max(1, k)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [lwork]
  lwork  length work; >= max(1, nw)
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, k)
  @empty min(m, n, k) == 0

routine ?orml2
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  a      real[] restored matrix(k, nq, lda)
  lda    int; >= max(1, k)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [nw]
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, k)
  @empty min(m, n, k) == 0

routine ?ormrq
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  a      real[] restored matrix(k, nq, lda)
  lda    int; >= max(1, k)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [lwork]
  lwork  length work; >= max(1, nw)
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, k)
  @empty min(m, n, k) == 0

routine ?ormr2
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  a      real[] restored matrix(k, nq, lda)
  lda    int; >= max(1, k)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [nw]
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, k)
  @empty min(m, n, k) == 0

routine ?ormrz
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  l      int; >= 0; <= nq
  a      real[] in matrix(k, nq, lda)
  lda    int; >= max(1, k)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [lwork]
  lwork  length work; >= max(1, nw)
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  4 * nw * k * (l + 1)
  @empty min(m, n, k) == 0

routine ?ormr3
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0; <= nq
  l      int; >= 0; <= nq
  a      real[] in matrix(k, nq, lda)
  lda    int; >= max(1, k)
  tau    real[] in [k]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [nw]
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  4 * nw * k * (l + 1)
  @empty min(m, n, k) == 0

routine ?ormbr
  vect   flag QP
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  k      int; >= 0
  a      real[] restored matrix(rows, vect == 'Q' ? count : nq, lda)
  lda    int; >= max(1, rows)
  tau    real[] in [count]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [lwork]
  lwork  length work; >= max(1, nw)
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @let   count = min(nq, k)
  @let   rows = vect == 'Q' ? nq : count
  @cost  reflect_cost(nq, nw, count)
  @empty min(m, n, k) == 0

routine ?ormhr
  side   flag LR
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  ilo    int; >= 1; <= max(1, nq)
  ihi    int; >= min(ilo, nq); <= nq
  a      real[] restored matrix(ihi, ihi - 1, lda)
  lda    int; >= max(1, nq)
  tau    real[] in [ihi - 1]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [lwork]
  lwork  length work; >= max(1, nw)
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(ihi - ilo, nw, ihi - ilo)
  @empty min(m, n) == 0 || ihi == ilo

routine ?ormtr
  side   flag LR
  uplo   flag UL
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  a      real[] restored triangle(uplo, nq, lda)
  lda    int; >= max(1, nq)
  tau    real[] in [nq - 1]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [lwork]
  lwork  length work; >= max(1, nw)
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, nq)
  @empty nw == 0 || nq <= 1

routine ?opmtr
  side   flag LR
  uplo   flag UL
  trans  flag NT
  m      int; >= 0
  n      int; >= 0
  ap     real[] restored [packed(nq)]
  tau    real[] in [nq - 1]
  c      real[] inout matrix(m, n, ldc)
  ldc    int; >= max(1, m)
  work   real[] work [nw]
  info   info
  @let   nq = side == 'L' ? m : n
  @let   nw = side == 'L' ? n : m
  @cost  reflect_cost(nq, nw, nq)
  @empty nw == 0 || nq <= 1
