# ARPACK's drivers. ARPACK reads its text arguments in upper case only, and reports a bad one in info.
# Extents are those that a solve uses: callers size eigenvalue arrays for what can converge.

routine ?saupd
  ido    int& inout
  bmat   text
  n      int
  which  text
  nev    int
  tol    real& inout
  resid  real[] inout [n]
  ncv    int
  v      real[] inout matrix(n, ncv, ldv)
  ldv    int
  iparam int[] inout [11]
  ipntr  int[] inout [11]
  workd  real[] inout [3 * n]
  workl  real[] inout [ncv * (ncv + 8)]
  lworkl int
  info   int& inout
  @empty n <= 0 || nev <= 0 || ncv <= nev || ncv > n || lworkl < ncv * (ncv + 8)
  @resumes workl; starts ido == 0; ends ido == 99

routine ?seupd
  rvec   bool
  howmny text
  select bool[] work [ncv]; if rvec
  d      real[] out [iparam[5]]
  # The spectral transformations update z even when no vectors are wanted.
  z      real[] inout matrix(n, iparam[5], ldz); if rvec || iparam[7] >= 3
  ldz    int
  sigma  real
  bmat   text
  n      int
  which  text
  nev    int& inout
  tol    real
  resid  real[] in [n]
  ncv    int
  v      real[] inout matrix(n, ncv, ldv); if rvec
  ldv    int
  iparam int[] in [7]; require iparam[5] <= ncv
  ipntr  int[] inout [11]; require ipntr[5] == 1 && ipntr[6] == 2 * ncv + 1
      && ipntr[7] == 3 * ncv + 1 && ipntr[11] == ncv * (ncv + 4) + 1 if iparam[5] > 0
  workd  real[] inout [2 * n]; if rvec
  workl  real[] inout [ncv * (ncv + 8)]
  lworkl int
  info   int& out
  @empty n <= 0 || nev <= 0 || ncv <= nev || ncv > n || (rvec && lworkl < ncv * (ncv + 8))

routine ?naupd
  ido    int& inout
  bmat   text
  n      int
  which  text
  nev    int
  tol    real& inout
  resid  real[] inout [n]
  ncv    int
  v      real[] inout matrix(n, ncv, ldv)
  ldv    int
  iparam int[] inout [11]
  ipntr  int[] inout [14]
  workd  real[] inout [3 * n]
  workl  real[] inout [3 * ncv * (ncv + 2)]
  lworkl int
  info   int& inout
  @empty n <= 0 || nev <= 0 || ncv <= nev + 1 || ncv > n || lworkl < 3 * ncv * (ncv + 2)
  @resumes workl; starts ido == 0; ends ido == 99

routine ?neupd
  rvec   bool
  howmny text
  select bool[] work [ncv]; if rvec
  dr     real[] out [iparam[5]]
  di     real[] out [iparam[5]]
  z      real[] out matrix(n, iparam[5], ldz); if rvec
  ldz    int
  sigmar real
  sigmai real
  workev real[] work [3 * ncv]; if rvec
  bmat   text
  n      int
  which  text
  nev    int& inout
  tol    real
  resid  real[] in [n]
  ncv    int
  v      real[] inout matrix(n, ncv, ldv); if rvec
  ldv    int
  iparam int[] in [7]; require iparam[5] <= ncv
  ipntr  int[] inout [14]; require ipntr[5] == 1 && ipntr[6] == ncv * ncv + 1
      && ipntr[7] == ncv * (ncv + 1) + 1 && ipntr[8] == ncv * (ncv + 2) + 1
      && ipntr[14] == ncv * (2 * ncv + 3) + 1 if iparam[5] > 0
  workd  real[] inout [2 * n]; if rvec
  workl  real[] inout [3 * ncv * (ncv + 2)]
  lworkl int
  info   int& out
  @empty n <= 0 || nev <= 0 || ncv <= nev + 1 || ncv > n || lworkl < 3 * ncv * (ncv + 2)
