# A thin front for Gradle, which drives cargo. See docs/development.md.
GRADLE := gradle/run.sh --console=plain

.PHONY: spark-all spark-suites bench-spark
.PHONY: jar slim demo test bench format lint docs fuzz test-jdks test-vendors clean
.NOTPARALLEL:

jar:
	$(GRADLE) :java:jar

slim:
	$(GRADLE) :java:slimJar

demo:
	$(GRADLE) demo

test:
	@rm -f build/test-summary.txt
	$(GRADLE) --continue check testSummary; status=$$?; cat build/test-summary.txt; exit $$status

bench:
	$(GRADLE) jmh

format:
	$(GRADLE) format

lint:
	$(GRADLE) --continue lint

docs:
	$(GRADLE) updateDocs

fuzz:
	$(GRADLE) :tests:core:fuzz $(ARGS)

test-jdks:
	$(GRADLE) :tests:core:testJava8 :tests:core:testJava25

test-vendors:
	$(GRADLE) :tests:core:testVendors

spark-all:
	$(GRADLE) :tests:spark:testAllVersions

spark-suites:
	$(GRADLE) :tests:spark:testSparkSuites

bench-spark:
	$(GRADLE) :tests:spark:benchmark "-Pargs=$(ARGS)"

clean:
	$(GRADLE) clean
	cargo clean
