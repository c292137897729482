# The seeding header's part of the Makefile: installing it, writing its tables, its tests and its benchmark.
HEADER := include/pibench/curand.cuh
HEADER_TESTS := $(T)/header

.PHONY: install-header uninstall-header header-tables speed-seeding
install: | install-header
install-header:
	install -D -m 644 $(HEADER) "$(ROOT)/$(HEADER)"

uninstall: uninstall-header
uninstall-header:
	rm -f "$(ROOT)/$(HEADER)"
	[ ! -d "$(ROOT)/include/pibench" ] || rmdir --ignore-fail-on-non-empty "$(ROOT)/include/pibench"

# The header as it should be: its own text up to the line that names this target, and then fresh tables.
$(HEADER_TESTS)/tables: $(call objects,include/tables.c core/jump.c core/error.c) $(BUILD)/link.flags
	$(run) $(CC) $(LINK) $(LINKED) -lm
$(HEADER_TESTS)/curand.cuh: $(HEADER_TESTS)/tables $(HEADER)
	$(run) sed '/make header-tables/q' $(HEADER) >$@ && $< >>$@
header-tables: $(HEADER_TESTS)/curand.cuh
	cp $< $(HEADER)
test-programs: $(HEADER_TESTS)/curand.cuh

CODE += $(HEADER) include/tables.c $(wildcard examples/*.cu speed/*.cu)
lint: tidy/include/tables.c

ifneq ($(NVCC),)
$(HEADER_TESTS)/host: $(call objects,tests/header/host.cpp)
$(HEADER_TESTS)/card: $(call objects,tests/header/card.cu tests/header/card_arrays.cu)
$(BUILD)/speed/seeding: $(call objects,speed/seeding.cu)
$(HEADER_TESTS)/host $(HEADER_TESTS)/card $(BUILD)/speed/seeding: $(BUILD)/link.flags
	$(run) $(CC) $(LINK) $(LINKED) $(CUDA_LIBS) -lm -ldl -lpthread
test-programs: $(HEADER_TESTS)/host $(HEADER_TESTS)/card $(BUILD)/speed/seeding

# Timings never run beside other work.
speed: | speed-seeding
speed-seeding: $(BUILD)/speed/seeding $(BUILD)/pibench | $(filter test mpi bench,$(MAKECMDGOALS))
	@if $(BUILD)/pibench info | grep -q '^gpu:0'; then $<; fi
endif
