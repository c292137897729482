# `make help` lists the targets and variables.
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
MPICC ?= mpicc
FUZZ_SECONDS ?= 600
VERSION := $(shell sed -n 's/^.define PIBENCH_VERSION "\(.*\)"/\1/p' bench/version.h)

.DELETE_ON_ERROR:
.SUFFIXES:
.SECONDARY:
ifeq ($(filter clean,$(MAKECMDGOALS))$(filter -j%,$(MAKEFLAGS))$(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif

# Installing keeps the last build's settings, which sudo's environment would lose.
SETTINGS := CC CFLAGS CPPFLAGS LDFLAGS NVCC NVCCFLAGS CUDA_ARCH MPICC
ifeq ($(MAKECMDGOALS),install)
-include $(wildcard $(BUILD)/settings.txt)
endif

# --- Tools ---

# Red Hat's packages keep mpicc and mpirun off PATH.
MPI_FOLDERS ?= /usr/lib64/openmpi/bin:/usr/lib64/mpich/bin
export PATH := $(PATH):$(MPI_FOLDERS)
# A program's path, or nothing. The assignment also makes make 4.2 start a shell, which `command` needs.
find_program = $(shell PATH="$$PATH:$(MPI_FOLDERS)"; command -v $(firstword $(1)))

# The vector code needs __builtin_convertvector, which is new in gcc 9. Before 9, clang calls itself 4.
ifneq ($(filter-out help clean dist uninstall,$(or $(MAKECMDGOALS),all)),)
ifneq ($(filter 3 4 5 6 7 8,$(firstword $(subst ., ,$(shell $(CC) -dumpversion)))),)
$(error pibench needs gcc 9 or clang 9, or later; try module load gcc, or set CC)
endif
endif

# --- CUDA ---

ifneq ($(CUDA),0)
NVCC ?= $(firstword $(if $(CUDA_HOME),$(wildcard $(CUDA_HOME)/bin/nvcc)) $(call find_program,nvcc) \
                    $(wildcard /usr/local/cuda/bin/nvcc))
else
override NVCC :=
endif

ifneq ($(NVCC),)
# Toolkits from NVIDIA, conda and the distributions keep their files in different places, which nvcc knows.
nvcc_setting = $(shell $(NVCC) --dryrun -c none.cu 2>&1 | sed -n 's/^.. $(1)=//p' | tail -n 1)
CUDA_INCLUDES := $(subst "-I,-isystem",$(call nvcc_setting,INCLUDES))
CUDA_LIBS := $(call nvcc_setting,LIBRARIES) -lcudart_static -lrt -lstdc++
ifndef CUDA_ARCH
CARDS := $(sort $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>&1 | sed -n 's/^\([0-9]*\)\.\([0-9]\)$$/\1\2/p'))
CUDA_ARCH := $(if $(filter-out $(shell $(NVCC) --list-gpu-code),$(CARDS:%=sm_%)),all,$(or $(CARDS),all))
endif
comma := ,
GENCODE := $(if $(filter all,$(CUDA_ARCH)),-arch=all-major,$(foreach a,$(subst $(comma), ,$(CUDA_ARCH:sm_%=%)),\
               -gencode arch=compute_$a,code=sm_$a -gencode arch=compute_$a,code=compute_$a))
ALL_NVCCFLAGS := -I. -O3 -std=c++17 --threads 0 $(GENCODE) $(NVCCFLAGS)
GPU_HOST := $(filter-out kernels/absent.c kernels/telemetry.c,$(wildcard kernels/*.c))
GPU := $(GPU_HOST) $(wildcard kernels/*.cu)
# Samplers are compiled at run time with this toolkit's NVRTC and headers, unless CUDA_HOME names another.
TOOLKIT_FLAGS := -DTOOLKIT_FOLDER='"$(realpath $(dir $(realpath $(NVCC)))..)"' \
                 -DTOOLKIT_MAJOR='"$(shell $(NVCC) --version | sed -n 's/.*release \([0-9]*\).*/\1/p')"'
else
GPU := kernels/absent.c
endif

# --- Sources and flags ---

MACHINE := $(shell $(CC) -dumpmachine)
ISAS := generic $(if $(filter x86_64%,$(MACHINE)),avx2 avx512) $(if $(filter aarch64%,$(MACHINE)),neon)
ISA_FLAGS_avx2 := -mavx2 -mfma
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512dq -mavx512vl
# These keep gcc from running a kernel's independent vectors one after another. MRG32k3a gains only
# with AVX-512's 32 registers.
INTERLEAVE := $(if $(findstring clang,$(shell $(CC) --version)),,-fschedule-insns -fsched-pressure -fno-tree-reassoc)

WARNINGS := -Wall -Wextra -Wshadow -Wno-psabi -Wno-missing-field-initializers
# The counts depend on the last two flags, so they follow the user's.
ALL_CFLAGS := -I. -D_GNU_SOURCE -std=gnu11 -fopenmp $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -fno-fast-math -ffp-contract=off
LIBS := -lcsv -lm -ldl -lrt -lpthread
LINK := -fopenmp $(filter-out -ffast-math -Ofast,$(CFLAGS)) $(LDFLAGS)

objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))
BUILT_IN := $(sort $(wildcard scripts/*.gp scripts/*.css results/reference/*.csv bench/sampler/code/*) \
                   $(patsubst %,core/%.h,portable state stream_record uniform xorwow philox mrg32k3a))
COUNTING := $(call objects,$(wildcard core/*.c cpu/*.c) \
                $(foreach isa,$(ISAS),$(patsubst cpu/simd/%,$(isa)/%,$(wildcard cpu/simd/*.c))))
COMMON := $(COUNTING) $(call objects,builtin kernels/telemetry.c \
              $(filter-out bench/cli/main.c bench/devices/link_none.c bench/devices/link_mpi.c,$(wildcard bench/*/*.c)))
MAIN := $(call objects,bench/cli/main.c)
ONE_RANK := $(call objects,bench/devices/link_none.c)
MANY_RANKS := $(call objects,bench/devices/link_mpi.c)

# Only these targets install what is missing.
NEEDS := $(if $(filter bench test,$(MAKECMDGOALS)),libcsv gnuplot) $(if $(filter test,$(MAKECMDGOALS)),cmocka) \
         $(if $(filter mpi,$(MAKECMDGOALS)),libcsv mpi) $(if $(filter speed,$(MAKECMDGOALS)),libcsv)

# --- Targets for people ---

.PHONY: all help bench speed mpi install uninstall dist clean setup FORCE
all: $(BUILD)/pibench ## build build/pibench; installs nothing

# A label or a path reaches the program through the environment, so that neither make nor the shell expands it.
override LABEL := $(value LABEL)
override SAMPLER := $(value SAMPLER)
export LABEL SAMPLER
bench: $(BUILD)/pibench ## measure this machine and draw the report (SAMPLER= PRESET= LABEL= DEVICE= ARGS=)
	@$< bench $(if $(SAMPLER),--sampler "$$SAMPLER") $(if $(PRESET),--preset '$(PRESET)') $(if $(DEVICE),--device '$(DEVICE)') $(if $(LABEL),--label "$$LABEL") $(ARGS)

TIMED_EXAMPLES := examples/european.c,examples/gauss8.c,examples/asian.c,examples/heston.c,examples/slab.c
speed: $(BUILD)/pibench ## print the tuned kernels' speed over their baselines (SAMPLER= ARGS=)
	@$< speed --sampler "$${SAMPLER:-pi,$(TIMED_EXAMPLES)}" $(ARGS)

# Timings never run beside other work.
bench: | $(filter test mpi,$(MAKECMDGOALS))
speed: | $(filter test mpi bench,$(MAKECMDGOALS))

mpi: $(BUILD)/pibench-mpi ## build build/pibench-mpi

ROOT = $(DESTDIR)$(PREFIX)
EXAMPLES := $(wildcard examples/*.*)
install: $(BUILD)/pibench $(if $(wildcard $(BUILD)/pibench-mpi)$(filter mpi,$(MAKECMDGOALS)),$(BUILD)/pibench-mpi) ## install the programs, header, examples, man page and completion (PREFIX= DESTDIR=)
	$< help man >$(BUILD)/pibench.1
	$< help completion >$(BUILD)/pibench.bash
	install -D -t "$(ROOT)/bin" $^
	install -D -m 644 $(BUILD)/pibench.1 "$(ROOT)/share/man/man1/pibench.1"
	install -D -m 644 $(BUILD)/pibench.bash "$(ROOT)/share/bash-completion/completions/pibench"
	install -D -m 644 -t "$(ROOT)/share/pibench/examples" $(EXAMPLES)

uninstall: ## undo install
	rm -f "$(ROOT)/bin/pibench" "$(ROOT)/bin/pibench-mpi" "$(ROOT)/share/man/man1/pibench.1" \
	    "$(ROOT)/share/bash-completion/completions/pibench" $(EXAMPLES:%="$(ROOT)/share/pibench/%")
	for folder in "$(ROOT)/share/pibench/examples" "$(ROOT)/share/pibench"; do \
	    [ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; \
	done

dist: ## make a source tarball
	tar -czf pibench-$(VERSION).tar.gz --transform 's,^,pibench-$(VERSION)/,' --owner 0 --group 0 \
	    Makefile LICENSE $(wildcard *.md .clang-*) .ci include examples speed core cpu kernels bench scripts tests docs results/reference plots/reference

clean: ## remove build/; results and plots stay
	rm -rf $(BUILD)

help: ## show this
	@sed -n 's/^\([a-z0-9-]*\):.* ## /\1\t/p' $(filter-out $(BUILD)/%,$(MAKEFILE_LIST)) | expand -t 17
	@echo
	@echo 'CUDA=0 leaves CUDA out, and CUDA_HOME finds it. CUDA_ARCH is all, or numbers such as 90; by default'
	@echo 'the cards here, or all if there are none. CC, CFLAGS, CPPFLAGS, LDFLAGS, NVCCFLAGS, MPICC and V=1 work too.'

# --- Rules ---

setup:
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' LDFLAGS='$(LDFLAGS)' MPICC='$(MPICC)' MPI_FOLDERS='$(MPI_FOLDERS)' scripts/setup.sh $(NEEDS)

# Each of these files changes only when its text does, and so rebuilds what depends on it.
define remember
@mkdir -p $(@D); text='$(subst ','\'',$(1))'; [ "$$text" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$text" >$@
endef
$(BUILD)/c.flags: FORCE $(if $(strip $(NEEDS)),setup) ; $(call remember,$(CC) $(ALL_CFLAGS))
$(BUILD)/cuda.flags: FORCE ; $(call remember,$(NVCC) $(ALL_NVCCFLAGS))
$(BUILD)/mpi.flags: $(BUILD)/c.flags FORCE ; $(call remember,$(MPICC) $(call find_program,$(MPICC)))
$(BUILD)/link.flags: FORCE
	$(call remember,$(LINK) $(NVCC) $(MPICC) $(COMMON) $(BUILT_IN))
	@printf '%s\n' $(foreach name,$(SETTINGS),'$(name) := $(subst ','\'',$(subst $$,$$$$,$($(name))))') >$(BUILD)/settings.txt

# V=1 shows the commands.
run = @mkdir -p $(@D); $(if $(V),set -x,echo '  $@' >&2);
COMPILE = $(run) $(CC) $(ALL_CFLAGS) $(OWN_FLAGS) -MMD -MP -c $< -o $@
LINKED = $(filter %.o,$^) -o $@

$(BUILD)/obj/%.o: %.c $(BUILD)/c.flags ; $(COMPILE)
$(BUILD)/obj/%.o: %.cu $(BUILD)/cuda.flags ; $(run) $(NVCC) $(ALL_NVCCFLAGS) -MMD -MP -c $< -o $@
$(call objects,$(GPU_HOST)): OWN_FLAGS = $(CUDA_INCLUDES)
$(call objects,$(GPU_HOST)): $(BUILD)/cuda.flags
$(call objects,bench/sampler/nvrtc.c): OWN_FLAGS = $(TOOLKIT_FLAGS)
$(call objects,bench/sampler/nvrtc.c): $(BUILD)/cuda.flags
$(MANY_RANKS): bench/devices/link_mpi.c $(BUILD)/c.flags $(BUILD)/mpi.flags ; $(run) $(MPICC) $(filter-out -fsanitize%,$(ALL_CFLAGS)) -MMD -MP -c $< -o $@

define isa_rules
$(BUILD)/obj/$(1)/%.o: OWN_FLAGS = -DISA=$(1) -DISA_IS_$(1) $(ISA_FLAGS_$(1)) $$(if $$(filter %/xorwow %/philox avx512/mrg32k3a,$(1)/$$*),$(INTERLEAVE))
$(BUILD)/obj/$(1)/%.o: cpu/simd/%.c $(BUILD)/c.flags Makefile ; $$(COMPILE)
endef
$(foreach isa,$(ISAS),$(eval $(call isa_rules,$(isa))))

$(BUILD)/builtin.c: scripts/embed.sh $(BUILT_IN) $(BUILD)/link.flags ; $(run) $< $(BUILT_IN) >$@
$(BUILD)/obj/builtin.o: $(BUILD)/builtin.c $(BUILD)/c.flags ; $(COMPILE)

$(BUILD)/pibench: $(call objects,$(GPU)) $(COMMON) $(MAIN) $(ONE_RANK) $(BUILD)/link.flags
	$(run) $(CC) $(LINK) $(LINKED) $(CUDA_LIBS) $(LIBS)
$(BUILD)/pibench-mpi: $(call objects,$(GPU)) $(COMMON) $(MAIN) $(MANY_RANKS) $(BUILD)/link.flags
	$(run) $(MPICC) $(LINK) $(LINKED) $(CUDA_LIBS) $(LIBS)

include tests/tests.mk
include include/header.mk
include $(wildcard speed/*.mk)
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
