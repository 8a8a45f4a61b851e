# Eigenvalues of symmetric matrices and pencils in packed storage, and their reductions.

routine ?spev
  jobz   flag NV
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]; whole
  w      real[] out [n]
  z      real[] out matrix(n, n, ldz); if jobz == 'V'; whole
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [3 * n]
  info   info
  @cost  eigen_cost(n * n * n * 4 / 3, jobz, n, 2 * n)
  @via   ?spevd if jobz == 'V' && n >= 32 && !graded_packed(uplo, n, ap)
  @iterates
  @driver

routine ?spevd
  jobz   flag NV
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]; whole
  w      real[] out [n]
  z      real[] out matrix(n, n, ldz); if jobz == 'V'; whole
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [lwork]
  lwork  length work; >= n <= 1 ? 1 : jobz == 'V' ? 1 + 6 * n + n * n : 2 * n
  iwork  int[] work [liwork]
  liwork length iwork; >= syevd_iwork(jobz, n)
  info   info
  @cost  eigen_cost(n * n * n * 4 / 3, jobz, n, n)
  @iterates
  @kernel partial
  @driver

routine ?spevx
  jobz   flag NV
  range  flag AVI
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]
  vl     real
  vu     real; require vu > vl if range == 'V' && n > 0
  il     int; >= 1 if range == 'I'; <= max(1, n) if range == 'I'
  iu     int; >= min(n, il) if range == 'I'; <= n if range == 'I'
  abstol real
  m      int& out
  w      real[] out [n]
  z      real[] out matrix(n, wanted, ldz); if jobz == 'V'; bound if range == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [8 * n]
  iwork  int[] work [5 * n]
  ifail  int[] out [wanted]; if jobz == 'V'
  info   info
  @let   wanted = eigenvalues_wanted(range, n, il, iu)
  @cost  eigen_cost(n * n * n * 4 / 3, jobz, n, wanted)
  @iterates
  @driver

routine ?spgv
  itype  int; >= 1; <= 3
  jobz   flag NV
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]
  bp     real[] inout [packed(n)]
  w      real[] out [n]
  z      real[] out matrix(n, n, ldz); if jobz == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [3 * n]
  info   info
  @cost  eigen_cost(n * n * n * 8 / 3, jobz, n, 2 * n)
  @iterates

routine ?spgvd
  itype  int; >= 1; <= 3
  jobz   flag NV
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]
  bp     real[] inout [packed(n)]
  w      real[] out [n]
  z      real[] out matrix(n, n, ldz); if jobz == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [lwork]
  lwork  length work; >= n <= 1 ? 1 : jobz == 'V' ? 1 + 6 * n + 2 * n * n : 2 * n
  iwork  int[] work [liwork]
  liwork length iwork; >= syevd_iwork(jobz, n)
  info   info
  @cost  eigen_cost(n * n * n * 8 / 3, jobz, n, n)
  @iterates

routine ?spgvx
  itype  int; >= 1; <= 3
  jobz   flag NV
  range  flag AVI
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]
  bp     real[] inout [packed(n)]
  vl     real
  vu     real; require vu > vl if range == 'V' && n > 0
  il     int; >= 1 if range == 'I'; <= n if range == 'I' && n > 0
  iu     int; >= min(n, il) if range == 'I'; <= n if range == 'I'
  abstol real
  m      int& out
  w      real[] out [n]
  z      real[] out matrix(n, wanted, ldz); if jobz == 'V'; bound if range == 'V'
  ldz    int; >= 1; >= n if jobz == 'V'
  work   real[] work [8 * n]
  iwork  int[] work [5 * n]
  ifail  int[] out [wanted]; if jobz == 'V'
  info   info
  @let   wanted = eigenvalues_wanted(range, n, il, iu)
  @java  "if the reduction overflows, selecting by index reaches outside the arrays" if range == 'I'
  @cost  eigen_cost(n * n * n * 8 / 3, jobz, n, wanted)
  @iterates

routine ?spgst
  itype  int; >= 1; <= 3
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]
  bp     real[] in [packed(n)]
  info   info
  @cost  n * n * n

routine ?sptrd
  uplo   flag UL
  n      int; >= 0
  ap     real[] inout [packed(n)]
  d      real[] out [n]
  e      real[] out [n - 1]
  tau    real[] out [n - 1]
  info   info
  @cost  n * n * n * 4 / 3
