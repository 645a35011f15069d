# The command for clusters. Nothing else needs MPI.

MPICC ?= mpicc
MPI_OBJECTS := $(call objects,$(wildcard src/mpi/*.c))

.PHONY: mpi
mpi: $(BUILD)/gpusieve-mpi

# Private, or the objects that both commands share would be built with the wrapper too.
$(MPI_OBJECTS) $(BUILD)/gpusieve-mpi: private override CC = $(MPICC)
$(MPI_OBJECTS): $(BUILD)/mpi-configuration

$(BUILD)/gpusieve-mpi: $(MPI_OBJECTS) $(COMMAND_PARTS) $(BUILD)/libgpusieve.a
	$(LINK) $^ $(VERIFY_LIBS) $(LIBRARY_LIBS) -o $@

# One name may stand for another MPI after a change of modules, so what it expands to counts too.
$(BUILD)/mpi-configuration: FORCE
	@command -v $(firstword $(MPICC)) >/dev/null || \
		{ echo "$(MPICC) was not found: install Open MPI or MPICH, or set MPICC." >&2; exit 1; }
	@mkdir -p $(@D)
	@wrapper="$(MPICC) $$($(MPICC) -show 2>/dev/null)"; \
		echo "$$wrapper" | cmp -s - $@ || echo "$$wrapper" >$@

# An installed gpusieve-mpi must not be older than the gpusieve beside it.
install: $(wildcard $(BUILD)/gpusieve-mpi)
