# Device code for every architecture from sm_75 on that this nvcc knows, and PTX for later ones.
# Machine code also runs on the later members of its family, so each family is built once.
ifndef CUDA_ARCHS
CUDA_ARCHS := $(shell $(NVCC) --list-gpu-code | sed 's/sm_//' | sort -n | \
	awk '$$1 >= 75 && !seen[int($$1 / 10)]++')
endif
CUDA_PTX := $(lastword $(CUDA_ARCHS))
CUDA_TARGETS := $(foreach arch,$(CUDA_ARCHS),-gencode arch=compute_$(arch),code=sm_$(arch)) \
	-gencode arch=compute_$(CUDA_PTX),code=compute_$(CUDA_PTX)

CUDA_ROOT := $(abspath $(dir $(shell command -v $(NVCC)))..)
CUDA_INCLUDES := $(if $(filter-out /usr,$(CUDA_ROOT)),-isystem $(CUDA_ROOT)/include)
CUDA_RUNTIME := -L$(CUDA_ROOT)/lib64 -L$(CUDA_ROOT)/lib -lcudart_static
SYSTEM_LIBS += -ldl -lrt

# Without exceptions and guarded statics the launchers need no C++ runtime.
NVCCFLAGS ?= -O3 -lineinfo
NVCC_HOST_FLAGS := -fno-exceptions -fno-threadsafe-statics -Wall -Wextra -Wconversion $(WERROR)

$(call objects,$(GPU_SOURCES)): EXTRA_FLAGS += $(CUDA_INCLUDES)

$(BUILD)/%.cu.o: %.cu $(BUILD)/configuration
	@mkdir -p $(@D)
	$(NVCC) -std=c++17 $(NVCCFLAGS) $(CUDA_TARGETS) --threads 0 -Isrc -I. \
		$(addprefix -Xcompiler=,$(NVCC_HOST_FLAGS) $(PIC)) \
		$(if $(WERROR),-Werror all-warnings) \
		-MMD -MP -MF $(@:.o=.d) -c $< -o $@
