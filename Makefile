# A thin front for Gradle, which drives cargo. See docs/development.md.
GRADLE := gradle/run.sh --console=plain $(if $(WITHOUT_GPU),-PwithoutGpu)

.PHONY: $(shell sed -n 's/^\([a-z-]*\):.*/\1/p' $(MAKEFILE_LIST))
.NOTPARALLEL:

help:
	@awk -F ': ## ' '/^## / { print "\n" substr($$0, 4) } /^[a-z-]+: ## / { printf "  %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

## Build

jar: ## build/libs/ferroblas.jar, for this machine
	$(GRADLE) :java:jar

slim: ## The same without OpenBLAS
	$(GRADLE) :java:slimJar

wheel: ## The Python package, in build/wheel
	$(GRADLE) wheel

release: ## Jars and a wheel for every Linux
	$(GRADLE) -PallPlatforms release sbom wheel

# Into the local Maven repository, or with TO=folder into a repository there.
publish: ## The release, into a Maven repository
	$(GRADLE) -PallPlatforms $(if $(TO),publish '-Prepository=$(TO)',publishToMavenLocal) $(if $(URL),'-PprojectUrl=$(URL)')

clean: ## Removes what was built
	$(GRADLE) clean
	cargo clean

## Try

demo: ## MLlib jobs without and with the jar
	$(GRADLE) demo

example-breeze: ## A Breeze program
	$(GRADLE) -q :examples:breeze:run '-Pargs=$(ARGS)'

example-hadoop: ## A MapReduce job
	$(GRADLE) -q :examples:hadoop:local '-Pargs=$(ARGS)'

example-yarn: ## The same on YARN
	$(GRADLE) -q :examples:hadoop:yarn '-Pargs=$(ARGS)'

## Develop

quick: ## The linters and the tests that most changes need
	$(GRADLE) --parallel --continue lint checkDocs :java:test :tests:core:quickTest

# The longest come first. CI's jobs each give a part of the work.
TASKS := :check :tests:core:check :tests:spark:check :tests:python:check check
# One worker more than the cores, since many tests wait for a child JVM to start.
WORKERS := $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)
test: ## The linters, and all tests but the slow suites
	@rm -f build/test-summary.txt
	$(GRADLE) --parallel --max-workers=$(WORKERS) --continue $(TASKS) testSummary; status=$$?; cat build/test-summary.txt; exit $$status

format: ## Formats the sources, and rewrites docs/routines.md from the spec
	$(GRADLE) format updateDocs

fingerprints: ## Tests MLlib's replacements on new code in gradle/sparks.txt, and records it
	$(GRADLE) :tests:spark:fingerprints

lint: ## The linters alone
	$(GRADLE) --continue lint

## Longer tests

# Some systems put the machine's name into this variable.
NAME :=
suite: ## One of the slow suites, by NAME=; lists them without one
	$(if $(suite.$(NAME)),$(GRADLE) $(suite.$(NAME)) $(ARGS),$(if $(NAME),$(error There is no suite $(NAME); a bare `make suite` lists them),@$(list-suites)))

list-suites = awk -F ' := | \#\# ' '/^suite\./ { printf "  %-16s %s\n", substr($$1, 7), $$3 }' $(MAKEFILE_LIST)
suite.fuzz := :tests:core:fuzz ## Fuzzed calls, and hard inputs against F2J
suite.sweeps := :tests:core:testSweeps ## Every routine against F2J, under more settings
suite.lapack := :tests:lapack:testFull ## LAPACK's own test programs, in full
suite.memcheck := memcheck ## The kernels under valgrind
suite.threads := sanitizeThreads ## The drivers' team and storage under ThreadSanitizer
suite.jdks := :tests:core:testJava8 :tests:core:testJava25 ## Java 8 and 25
suite.rust := cargoTestWithAssertions checkOldestRust clippyWithoutGpu ## Rust with debug assertions, in its oldest version, and without the GPU code
suite.vendors := :tests:core:testVendors ## MKL and BLIS
suite.opencl := :tests:gpu:testOpenClLong :tests:libraries:test -Plong ## Large calls and the examples on PoCL
suite.gpu-bundle := :tests:gpu:testBundle ## The GPU bundle, on the stand-ins
suite.sparks := :tests:spark:testAllVersions ## Every supported Spark, and the rarer ways to set it up
suite.draws := :tests:spark:testDraws ## A thousand drawn fits, against stock
suite.spark-own := :tests:spark:testSparkSuites ## Spark's own tests
suite.python := testPython ## Each way to install the package, on two PySparks
suite.ui := testUi ## Our tab of Spark's UI, in Chromium
suite.manual := testManual ## The code in the README and on the users' pages
suite.maven := -PallPlatforms :tests:release:testInstall ## The Maven publication

# None of these needs special hardware. ONLY='fuzz soak' picks some.
ONLY := $(sort $(patsubst suite.%,%,$(filter suite.%,$(.VARIABLES)))) \
	soak test-yarn test-hosts test-platforms test-wine lint-platforms test-nvidia
suites: ## All the slow suites, and the targets from here to test-nvidia; takes hours
	@failed=; $(foreach name,$(ONLY),$(MAKE) $(if $(suite.$(name)),suite NAME=$(name),$(name)) || failed="$$failed $(name)";) \
		test -z "$$failed" || { echo "These suites failed:$$failed"; exit 1; }

suite-names:
	@printf '%s\n' $(ONLY)

soak: ## Ten minutes of calls on 64 threads
	$(GRADLE) -q soak $(ARGS)

test-yarn: ## Spark on YARN
	$(GRADLE) testYarn

test-hosts: ## Spark across network namespaces
	$(GRADLE) testHosts

test-platforms: ## aarch64, musl, an old glibc, and no AVX
	$(GRADLE) -PallPlatforms --continue :tests:release:testPlatforms

test-wine: ## Windows, under Wine
	$(GRADLE) -PwithWindows :tests:release:testWine

lint-platforms: ## clippy for macOS and Windows
	$(GRADLE) clippyElsewhere

test-nvidia: ## NVIDIA's libraries, with no GPU
	$(GRADLE) :tests:gpu:testNvidia

# Needs no JDK. build/gpu-check can be copied to the machine with the GPU; ARGS=--help lists its options.
gpu-check: ## Checks and times a real GPU
	cargo build --release -p ferroblas-gpu-check
	native/gpu-check/pack.sh $(or $(CARGO_TARGET_DIR),target)/release/gpu-check build/gpu-check
	build/gpu-check $(ARGS)

gpu-bundle: ## Those checks and Java's, packed for a GPU host with no JDK
	$(GRADLE) :tests:gpu:gpuBundle

## Measure

# For instance: make bench CALLS='ddot 7,dgemm NT 37x5x8' PROVIDERS=ferroblas,mkl JDK=25 ARGS='-f 3'
bench: ## Single calls, beside the peers
	$(GRADLE) jmh '-Pbench.calls=$(CALLS)' '-Pbench.rounds=$(ROUNDS)' '-Pbench.providers=$(PROVIDERS)' \
		'-Pbench.jdk=$(JDK)' '-Pbench.args=$(ARGS)' '-Pbench.seed=$(SEED)'

# The second part of `bench` alone. For instance: make survey SEED=7 ROUTINES=dgeqrf,dsyev DRAWS=20
survey: ## Every routine in use, on drawn shapes
	$(GRADLE) survey '-Pbench.seed=$(SEED)' '-Pbench.routines=$(ROUTINES)' '-Pbench.draws=$(DRAWS)' \
		'-Pbench.rounds=$(ROUNDS)' '-Pbench.providers=$(PROVIDERS)' '-Pbench.jdk=$(JDK)'

# Its third part alone. For instance: make bench-large SEED=7, or CALLS='dgels 30000x500,sgemm 3000'
bench-large: ## Long calls, on one thread and on all
	$(GRADLE) benchLarge '-Pbench.seed=$(SEED)' '-Pbench.calls=$(CALLS)' '-Pbench.draws=$(DRAWS)' \
		'-Pbench.routines=$(ROUTINES)' '-Pbench.largest=$(LARGEST)' \
		'-Pbench.rounds=$(ROUNDS)' '-Pbench.providers=$(PROVIDERS)' '-Pbench.jdk=$(JDK)'

# For instance: make bench-model ARGS='dgemm:3000 sgetrf:5000x1000'
bench-model: ## The drivers beside the cores' peak, and their critical paths
	cargo bench -p ferroblas-drivers --bench model -- $(ARGS)

bench-breeze: ## Whole Breeze programs, beside stock and NumPy
	$(GRADLE) -q benchBreeze

bench-spark: ## Whole MLlib jobs
	$(GRADLE) :benchmarks:mllib:benchmark "-Pargs=$(ARGS)"

bench-draws: ## Drawn fits, in search of any that cost more than on stock
	$(GRADLE) :tests:spark:benchDraws $(ARGS)

# Needs the system's OpenBLAS. ARGS=--help lists the options.
bench-native: ## The kernels, with no JVM
	cargo bench -p ferroblas-builtin --features peers --bench peers -- $(ARGS)

bench-endurance: ## Idle and busy cores, pauses, growth and start-up
	$(GRADLE) -q benchCores benchBusyCores benchPauses benchGrowth benchStartup

figures: ## Draws the pictures in docs/figures from the CSV files there
	$(GRADLE) drawFigures

crossovers: ## The sizes at which a call should change tier
	$(GRADLE) crossovers '-Pbench.routines=$(ROUTINES)' '-Pbench.jdk=$(JDK)'
