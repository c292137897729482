# The CPU's peers. Random123 needs its headers (apt-get install librandom123-dev), and NumPy a Python that has it.
PYTHON ?= python3
# clang vectorises the Random123 loop better than gcc does, so it is the peer's compiler where there is one.
PEER_CC ?= $(if $(call find_program,clang),clang,$(CC))
PEER_CFLAGS ?= -O3 -march=native $(if $(filter x86_64%,$(MACHINE)),-mprefer-vector-width=512)

.PHONY: speed-random123 speed-numpy
speed-random123: $(BUILD)/speed/random123_peer ## time pi's Philox on one core beside Random123 (PEER_CC= PEER_CFLAGS=)
	@$<
speed-numpy: $(BUILD)/pibench ## time four samplers on one core beside NumPy (PYTHON=)
	@$(PYTHON) speed/numpy_peer.py $<

# Timings never run beside other work.
speed-random123: | $(filter test mpi bench speed,$(MAKECMDGOALS))
speed-numpy: | $(filter test mpi bench speed speed-random123,$(MAKECMDGOALS))

$(BUILD)/peer.flags: FORCE ; $(call remember,$(PEER_CC) $(PEER_CFLAGS) $(CPPFLAGS))
$(call objects,speed/random123_peer.c): speed/random123_peer.c $(BUILD)/peer.flags
	$(run) $(PEER_CC) -I. -D_GNU_SOURCE -std=gnu11 $(WARNINGS) $(CPPFLAGS) $(PEER_CFLAGS) -fPIE -MMD -MP -c $< -o $@
$(BUILD)/speed/random123_peer: $(call objects,speed/random123_peer.c) $(COUNTING) $(BUILD)/link.flags
	$(run) $(CC) $(LINK) $(LINKED) -lm -lrt

CODE += speed/random123_peer.c
