# The tests' part of the Makefile. Parts that need the CUDA toolkit, MPI or an Arm toolchain are built where
# those are there, and are reported as skipped elsewhere.
T := $(BUILD)/tests
ARM_CC ?= aarch64-linux-gnu-gcc
FUZZ_CC ?= clang

EXACT := $(call objects,tests/support/exact.c)
WITH_TOOLKIT := $(call objects,$(if $(NVCC),tests/support/oracle.cpp tests/support/gpu_state.c,tests/support/no_toolkit.c))
UNITS := $(patsubst tests/unit/%.c,$(T)/%,$(wildcard tests/unit/*.c))
FAKES := $(if $(NVCC),$(T)/pibench-fake $(T)/nvml-new/libnvidia-ml.so.1 $(T)/nvml-old/libnvidia-ml.so.1)
WITH_MPI := $(if $(call find_program,$(MPICC)),$(BUILD)/pibench-mpi $(if $(NVCC),$(T)/pibench-mpi-fake))
ON_ARM := $(if $(and $(call find_program,$(ARM_CC)),$(call find_program,qemu-aarch64)),arm)
FUZZERS := $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))

.PHONY: test test-cluster test-programs arm fuzz lint lint-python
test-programs: $(BUILD)/pibench $(UNITS) $(FAKES) $(WITH_MPI) $(ON_ARM)
test: test-programs ## run the tests (ONLY=names picks some; EVERY_COUNT=1 adds the CPU's long jobs)
	@BUILD='$(BUILD)' tests/run.sh $(ONLY)
test-cluster: $(if $(and $(NVCC),$(WITH_MPI)),$(T)/pibench-fake $(T)/pibench-mpi-fake) | $(filter test,$(MAKECMDGOALS)) ## run jobs on a private Slurm cluster of two nodes; needs root and Slurm
	@BUILD='$(BUILD)' tests/cluster/run.sh

$(call objects,tests/support/gpu_state.c tests/fake/cudart.c tests/fake/kernels.c): OWN_FLAGS = $(CUDA_INCLUDES)
$(BUILD)/obj/%.o: %.cpp $(BUILD)/cuda.flags
	$(run) $(NVCC) -I. -O2 -std=c++17 -Xcompiler -ffp-contract=off -Wno-deprecated-gpu-targets -MMD -MP -c $< -o $@

$(UNITS): $(T)/%: $(BUILD)/obj/tests/unit/%.o $(EXACT) $(WITH_TOOLKIT) $(call objects,$(GPU)) $(COMMON) $(ONE_RANK) $(BUILD)/link.flags
	$(run) $(CC) $(LINK) $(LINKED) $(CUDA_LIBS) $(LIBS) -lcmocka

FAKE_CARDS := tests/fake/cudart.c tests/fake/kernels.c
FAKE_GPU := $(call objects,$(filter-out kernels/sampler_load.c,$(GPU_HOST)) $(FAKE_CARDS)) $(COMMON) $(MAIN) $(BUILD)/link.flags
$(T)/pibench-fake: $(FAKE_GPU) $(ONE_RANK) ; $(run) $(CC) $(LINK) $(LINKED) $(LIBS)
$(T)/pibench-mpi-fake: $(FAKE_GPU) $(MANY_RANKS) ; $(run) $(MPICC) $(LINK) $(LINKED) $(LIBS)
$(T)/nvml-%/libnvidia-ml.so.1: tests/fake/nvml.c
	$(run) $(CC) -I. -shared -fPIC $(if $(filter old,$*),-DOLD_DRIVER) $< -o $@

$(T)/portable: $(call objects,tests/support/portable.c) $(EXACT) $(COUNTING) ; $(run) $(CC) $(LINK) $(LINKED) -lm -lrt
arm:
	@$(MAKE) --no-print-directory -s CC=$(ARM_CC) BUILD=$(BUILD)/arm CUDA=0 CFLAGS=-O2 CPPFLAGS= LDFLAGS= $(BUILD)/arm/tests/portable

$(FUZZERS:%=$(T)/fuzz-%): $(T)/fuzz-%: $(call objects,tests/fuzz/% $(GPU)) $(COMMON) $(ONE_RANK)
	$(run) $(CC) $(LINK) -fsanitize=fuzzer $(LINKED) $(LIBS)
fuzz: ## run each libFuzzer target for FUZZ_SECONDS; needs clang
	@$(MAKE) --no-print-directory CC=$(FUZZ_CC) BUILD=$(BUILD)/fuzz CUDA=0 $(FUZZERS:%=fuzzing-%) \
	    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
fuzzing-%: $(T)/fuzz-%
	@mkdir -p $<-corpus; cp tests/data/format-*.csv $<-corpus
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=5 -verbosity=0 -print_final_stats=1 -dict=tests/fuzz/words.dict -artifact_prefix=$<- $<-corpus

CODE := $(shell find core cpu kernels bench tests -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' -o -name '*.cpp')
PEERS := $(shell find speed -name '*.[ch]' -o -name '*.[ch]pp' -o -name '*.cu' -o -name '*.cuh')
PYTHON_FILES := $(shell find speed -name '*.py')
NEEDS_CUDA := $(filter-out kernels/absent.c kernels/telemetry.c,$(wildcard kernels/*.c)) $(FAKE_CARDS) tests/support/gpu_state.c
# A sampler compiles only inside pibench, whose tests do that.
TIDIED := $(filter-out tests/data/samplers/% $(if $(NVCC),,$(NEEDS_CUDA)),$(filter %.c,$(CODE)))
lint: $(TIDIED:%=tidy/%) $(if $(PYTHON_FILES),lint-python) ## run clang-format, clang-tidy, shellcheck, ruff, mypy and the check of includes
	clang-format --dry-run --Werror $(sort $(CODE) $(PEERS))
	scripts/include_order.sh
	shellcheck -x .ci/* $(wildcard scripts/*.sh docs/*.sh speed/*.sh tests/*.sh tests/*/*.sh)
# Of the libraries that the peers import, only NumPy must be installed. The others are large.
lint-python:
	ruff check --no-cache --line-length 110 $(PYTHON_FILES)
	mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy $(PYTHON_FILES)
tidy/%: %
	@clang-tidy --quiet $< -- $(ALL_CFLAGS) $(CUDA_INCLUDES) -DISA=generic -DISA_IS_generic \
	    $(if $(findstring mpi,$<),$(patsubst -I%,-isystem%,$(filter -I%,$(shell $(MPICC) -show)))) 2>&1 | { ! grep -v 'warnings\? generated'; }
