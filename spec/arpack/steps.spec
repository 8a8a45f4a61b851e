# The steps of the Lanczos (s) and Arnoldi (n) iterations, which the drivers call.

routine ?getv0
  ido    int& inout
  bmat   text
  itry   int
  initv  bool
  n      int
  j      int
  v      real[] in matrix(n, j - 1, ldv)
  ldv    int
  resid  real[] inout [n]
  rnorm  real& inout
  ipntr  int[] inout [2]
  workd  real[] inout [2 * n]
  ierr   int& out
  @resumes workd; starts ido == 0; ends ido == 99

routine ?saup2
  ido    int& inout
  bmat   text
  n      int
  which  text
  nev    int& inout
  np     int& inout
  tol    real
  resid  real[] inout [n]
  mode   int
  iupd   int
  ishift int
  mxiter int& inout
  v      real[] inout matrix(n, ncv, ldv)
  ldv    int
  h      real[] inout matrix(ncv, 2, ldh)
  ldh    int
  ritz   real[] inout [ncv]
  bounds real[] inout [ncv]
  q      real[] work matrix(ncv, ncv, ldq)
  ldq    int
  workl  real[] inout [3 * ncv]
  ipntr  int[] inout [3]
  workd  real[] inout [3 * n]
  info   int& inout
  @let   ncv = nev + np
  @resumes workl; starts ido == 0; ends ido == 99

routine ?naup2
  ido    int& inout
  bmat   text
  n      int
  which  text
  nev    int& inout
  np     int& inout
  tol    real
  resid  real[] inout [n]
  mode   int
  iupd   int
  ishift int
  mxiter int& inout
  v      real[] inout matrix(n, ncv, ldv)
  ldv    int
  h      real[] inout matrix(ncv, ncv, ldh)
  ldh    int
  ritzr  real[] inout [ncv]
  ritzi  real[] inout [ncv]
  bounds real[] inout [ncv]
  q      real[] work matrix(ncv, ncv, ldq)
  ldq    int
  workl  real[] inout [ncv * (ncv + 3)]
  ipntr  int[] inout [3]
  workd  real[] inout [3 * n]
  info   int& inout
  @let   ncv = nev + np
  @resumes workl; starts ido == 0; ends ido == 99

routine ?saitr
  ido    int& inout
  bmat   text
  n      int
  k      int
  np     int
  mode   int
  resid  real[] inout [n]
  rnorm  real& inout
  v      real[] inout matrix(n, k + np, ldv)
  ldv    int
  h      real[] inout matrix(k + np, 2, ldh)
  ldh    int
  ipntr  int[] inout [3]
  workd  real[] inout [3 * n]
  info   int& out
  @resumes workd; starts ido == 0; ends ido == 99

routine ?naitr
  ido    int& inout
  bmat   text
  n      int
  k      int
  np     int
  nb     int
  resid  real[] inout [n]
  rnorm  real& inout
  v      real[] inout matrix(n, k + np, ldv)
  ldv    int
  h      real[] inout matrix(k + np, k + np, ldh)
  ldh    int
  ipntr  int[] inout [3]
  workd  real[] inout [3 * n]
  info   int& out
  @resumes workd; starts ido == 0; ends ido == 99

routine ?sapps
  n      int
  kev    int
  np     int
  shift  real[] in [np]
  v      real[] inout matrix(n, ncv, ldv)
  ldv    int
  h      real[] inout matrix(ncv, 2, ldh)
  ldh    int
  resid  real[] inout [n]
  q      real[] out matrix(ncv, ncv, ldq)
  ldq    int
  workd  real[] work [2 * n]
  @let   ncv = kev + np

routine ?napps
  n      int
  kev    int& inout
  np     int
  shiftr real[] in [np]
  shifti real[] in [np]
  v      real[] inout matrix(n, ncv, ldv)
  ldv    int
  h      real[] inout matrix(ncv, ncv, ldh)
  ldh    int
  resid  real[] inout [n]
  q      real[] out matrix(ncv, ncv, ldq)
  ldq    int
  workl  real[] work [ncv]
  workd  real[] work [2 * n]
  @let   ncv = kev + np

routine ?seigt
  rnorm  real
  n      int
  h      real[] in matrix(n, 2, ldh)
  ldh    int
  eig    real[] out [n]
  bounds real[] out [n]
  workl  real[] work [3 * n - 2]
  ierr   int& out

routine ?neigh
  rnorm  real
  n      int& in
  h      real[] in matrix(n, n, ldh)
  ldh    int
  ritzr  real[] out [n]
  ritzi  real[] out [n]
  bounds real[] out [n]
  q      real[] out matrix(n, n, ldq)
  ldq    int
  workl  real[] work [n * (n + 3)]
  ierr   int& out

routine ?stqrb
  n      int
  d      real[] inout [n]
  e      real[] inout [n - 1]
  z      real[] out [n]
  work   real[] work [2 * n - 2]
  info   int& out

routine ?laqrb
  wantt  bool
  n      int
  ilo    int
  ihi    int
  h      real[] inout matrix(n, n, ldh)
  ldh    int
  wr     real[] out [n]
  wi     real[] out [n]
  z      real[] out [n]
  info   int& out

routine ?sgets
  ishift int
  which  text
  kev    int& in
  np     int& in
  ritz   real[] inout [kev + np]
  bounds real[] inout [kev + np]
  shifts real[] out [np]; if ishift == 1

# Nothing reads or writes shiftr and shifti.
routine ?ngets
  ishift int
  which  text
  kev    int& inout
  np     int& inout
  ritzr  real[] inout [kev + np]
  ritzi  real[] inout [kev + np]
  bounds real[] inout [kev + np]
  shiftr real[] work [0]
  shifti real[] work [0]

routine ?sconv
  n      int
  ritz   real[] in [n]
  bounds real[] in [n]
  tol    real
  nconv  int& out

routine ?nconv
  n      int
  ritzr  real[] in [n]
  ritzi  real[] in [n]
  bounds real[] in [n]
  tol    real
  nconv  int& out
