# Enquiries about the arithmetic, the clock, tuning and the version, and tests of letters.

routine ?lamch
  cmach  flag any
  @returns real
  @java  "netlib-java calls it while it initialises"

routine ?lamc1
  beta   int& out
  t      int& out
  rnd    bool& out
  ieee1  bool& out
  @java  "removed from LAPACK"

routine ?lamc2
  beta   int& out
  t      int& out
  rnd    bool& out
  eps    real& out
  emin   int& out
  rmin   real& out
  emax   int& out
  rmax   real& out
  @java  "removed from LAPACK"

routine ?lamc3
  a      real
  b      real
  @returns real

# Divides start, in practice 1 or a little more, by base until it underflows, adding base terms at
# each step. It never returns if the first division underflows already.
routine ?lamc4
  emin   int& out
  start  real; require finite(start) && (start >= 1 || start <= -1)
  base   int; >= 2; <= 65536
  @java  "removed from LAPACK"

# Takes a step for each digit and each exponent; the bounds lie far beyond any real format.
routine ?lamc5
  beta   int
  p      int; <= 65536
  emin   int; >= -65536
  ieee   bool
  emax   int& out
  rmax   real& out
  @java  "removed from LAPACK"

routine ?labad
  small  real& inout
  large  real& inout
  @java  "today's LAPACK does nothing, where 3.1.1 takes square roots" if infinite(large)

routine ?isnan
  din    real
  @returns bool

routine ?laisnan
  din1   real
  din2   real
  @returns bool

routine ieeeck
  ispec  int
  zero   float
  one    float
  @returns int

routine second
  @returns float
  @java  "a library's clock has another origin than F2J's"

routine dsecnd
  @returns double
  @java  "a library's clock has another origin than F2J's"

routine ilaenv
  ispec  int
  name   text
  opts   text
  n1     int
  n2     int
  n3     int
  n4     int
  @returns int
  @java  "3.1.1 answers -1 to the enquiries added since" if ispec > 16

routine iparmq
  ispec  int
  name   text
  opts   text
  n      int
  ilo    int
  ihi    int
  lwork  int
  @returns int
  @java  "3.1.1 answers -1 to the enquiries added since" if ispec > 16

routine ilaver
  vers_major int& out
  vers_minor int& out
  vers_patch int& out

routine lsame
  ca     flag any
  cb     flag any
  @returns bool

routine lsamen
  n      int
  ca     text
  cb     text
  @returns bool
