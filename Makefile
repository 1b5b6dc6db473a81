# make                 build/tellus, with CUDA if nvcc is found
# make ARCH=90         the same for one GPU architecture, which is quicker
# make CUDA=0          CPU only
# make OPENEXR=0       without OpenEXR, and so without g++; man/formats.md says what it reads
# make tests           the unit tests, as build/test/<folder>/<name>_test
# make bundle          build/bundle: the program, its libraries and a self-test, relocatable
# make man             the manual as man pages, in build/man
# make install         under PREFIX, by default /usr/local, and DESTDIR; make uninstall undoes it
# make deb, make dist  a Debian package and a source tarball, in build
# make fuzz            build/fuzz/fuzzer, with clang and libFuzzer; scripts/fuzz runs it
# make SANITIZE=1 ...  with ASan and UBSan. BUILD=DIR keeps such variants apart.

BUILD ?= build
ifeq ($(origin CC),default)
CC := gcc
endif
NVCC ?= $(or $(shell command -v nvcc),$(wildcard /usr/local/cuda/bin/nvcc))
CUDA ?= $(if $(NVCC),1,0)
OPENEXR ?= $(if $(shell command -v $(CXX) >/dev/null && pkg-config --exists OpenEXR && echo found),1,0)
CFLAGS ?= -O3 -g1

# The same bytes everywhere depend on EXACT; man/architecture.md says why.
EXACT := -fno-strict-aliasing -ffp-contract=off -fno-math-errno -fno-trapping-math -fsigned-char
WARNINGS := -Wall -Wextra -Wconversion -Wdouble-promotion -Wshadow -Wstrict-prototypes \
	$(if $(WERROR),-Werror)
CLANG := $(findstring clang,$(CC))
ifdef CLANG
# clang takes the first two further than gcc, to exact conversions and to members left zero. Kernels
# join conditions with | on purpose, and gcc's report is the one that says what was vectorised.
C_WARNINGS := -Wno-double-promotion -Wno-missing-field-initializers -Wno-bitwise-instead-of-logical \
	-Wno-pass-failed
endif
ifdef SANITIZE
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
endif
ifdef FUZZ
# clang would take the end of an empty list, NULL + 0, for an overflow.
SANITIZERS += -fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow
endif
PACKAGES := libpng libtiff-4 libcjson libxxhash zlib libjpeg
PREPROCESS := -std=c17 -D_GNU_SOURCE -Icore -I$(BUILD)/generated \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
COMPILE := $(CC) $(PREPROCESS) -fopenmp $(CFLAGS) $(EXACT) $(strip $(WARNINGS) $(C_WARNINGS)) $(SANITIZERS) -MMD -MP
LIBRARIES := $(shell pkg-config --libs $(PACKAGES)) -ltinyexr -lm
# Partial redundancy elimination and jump threading turn selects into branches that gcc then
# cannot vectorise.
KERNEL_FLAGS := $(if $(CLANG),,-fno-tree-pre -fno-thread-jumps -fno-split-paths)
ifdef FUZZ
# Kernels parse nothing, and would take most of the build's time.
KERNEL_FLAGS := -O0 -fno-sanitize=all
endif

CORE := $(sort $(shell find core -name '*.c'))
TESTS := $(filter %_test.c,$(CORE))
FIXTURES := $(filter %_fixture.c,$(CORE))
HARNESSES := $(filter %_fuzz.c,$(CORE))
KERNELS := $(filter %_kernel.c,$(CORE))
PRESETS := $(sort $(wildcard presets/*.json))

OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out $(TESTS) $(FIXTURES) $(HARNESSES),$(CORE)))
ifneq ($(if $(FUZZ),,$(filter x86_64%,$(shell $(CC) -dumpmachine))),)
OBJECTS += $(KERNELS:%.c=$(BUILD)/obj/%.avx2.o)
# The sanitizers have nothing more to see there. Without its launchers, AVX2's serve.
OBJECTS += $(if $(SANITIZE),,$(KERNELS:%.c=$(BUILD)/obj/%.avx512.o))
endif

ifeq ($(CUDA),1)
# Machine code for a major version also runs on its minor ones; the PTX serves later cards.
ARCH ?= $(shell $(NVCC) --list-gpu-code | sed 's/sm_//' | awk '$$1 == 75 || ($$1 > 75 && $$1 % 10 == 0)')
# Sources are translated twice at most: for the cards that can overlap launches, and for the older.
virtual = compute_$(if $(filter 7% 8%,$1),75,90)
NEWEST := $(call virtual,$(lastword $(ARCH)))
NVCC_COMPILE := $(NVCC) -O3 -std=c++17 -Icore --fmad=false -MMD -MP \
	$(foreach arch,$(ARCH),-gencode arch=$(call virtual,$(arch)),code=sm_$(arch)) \
	-gencode arch=$(NEWEST),code=$(NEWEST) $(if $(WERROR),-Werror all-warnings) \
	-Xcompiler -fno-exceptions,-fno-threadsafe-statics
OBJECTS += $(KERNELS:%.c=$(BUILD)/obj/%.cuda.o) $(patsubst %.cu,$(BUILD)/obj/%.o,$(wildcard cuda/*.cu))
LIBRARIES += -L$(dir $(realpath $(NVCC)))../lib64 -L$(dir $(realpath $(NVCC)))../lib \
	-lcudart_static -ldl -lrt -lpthread -lstdc++
endif

ifeq ($(OPENEXR),1)
CXX_PREPROCESS := -std=c++17 -Icore $(patsubst -I%,-isystem %,$(shell pkg-config --cflags OpenEXR))
# Its one file only passes rows along, and compiles fastest so.
CXX_COMPILE := $(CXX) $(CXX_PREPROCESS) -O1 -g1 $(filter-out -Wstrict-prototypes,$(WARNINGS)) \
	$(SANITIZERS) -MMD -MP
OBJECTS += $(BUILD)/obj/core/io/exr_library.o
LIBRARIES += -Wl,--push-state,--as-needed $(shell pkg-config --libs OpenEXR) -lstdc++ -Wl,--pop-state
endif

COMMAND_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard cmd/*.c))
FIXTURE_OBJECTS := $(FIXTURES:%.c=$(BUILD)/obj/%.o)
# gcc's OpenMP runtime is linked in, so that core/device/cpu.c can set it up before it starts.
GOMP := $(if $(CLANG),,$(wildcard $(shell $(CC) -print-file-name=libgomp.a)))
LIBRARIES += $(or $(GOMP),-fopenmp) -pthread -ldl
PLAIN_LINK := $(CC) $(SANITIZERS) $(LDFLAGS)
# The bundle's libraries lie in lib, beside the program.
LINK := $(PLAIN_LINK) -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/lib'

.PHONY: all tests fuzz bundle man installable install uninstall deb dist clean print-preprocess print-cxx-preprocess FORCE
.SECONDARY: $(TESTS:%.c=$(BUILD)/obj/%.o) $(FIXTURE_OBJECTS)
.DELETE_ON_ERROR:

all: $(BUILD)/tellus
tests: $(TESTS:core/%.c=$(BUILD)/test/%) $(BUILD)/draw-stacks

FUZZ_CC ?= clang
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' CXX=clang++ CUDA=0 SANITIZE=1 FUZZ=1 CFLAGS='-O1 -g1' $(BUILD)/fuzz/fuzzer

bundle: $(BUILD)/tellus $(BUILD)/draw-stacks
	scripts/bundle $< $(BUILD)/bundle

man: $(BUILD)/man/tellus.1

$(BUILD)/man/tellus.1: $(BUILD)/tellus README.md man/. $(wildcard man/*.md) \
		$(addprefix scripts/,manpages manpages.awk farm golden)
	scripts/manpages $< $(@D)

installable: $(addprefix $(BUILD)/install/,tellus completion.bash completion.zsh preset.schema.json) \
	$(if $(filter 0,$(MAN)),,man)

# make hands PREFIX, DESTDIR and MAN on through the environment.
install: installable
	scripts/install $(BUILD)

uninstall:
	scripts/install --undo

deb: installable
	scripts/deb $(BUILD)

dist:
	scripts/dist $(BUILD)

$(BUILD)/install/tellus: $(COMMAND_OBJECTS) $(OBJECTS) $(BUILD)/link.flags
	@mkdir -p $(@D)
	$(PLAIN_LINK) $(filter %.o,$^) $(LIBRARIES) -o $@

$(BUILD)/install/completion.%: $(BUILD)/install/tellus
	$< help --completion $* > $@

$(BUILD)/install/preset.schema.json: $(BUILD)/install/tellus
	$< help --schema > $@

clean:
	rm -rf $(BUILD)

print-preprocess:
	@echo $(PREPROCESS)

print-cxx-preprocess:
	@echo $(CXX_PREPROCESS)

$(BUILD)/tellus: $(COMMAND_OBJECTS) $(OBJECTS) $(BUILD)/link.flags
	$(LINK) $(filter %.o,$^) $(LIBRARIES) -o $@

$(BUILD)/draw-stacks: $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard golden/stacks/*.c)) $(OBJECTS) $(BUILD)/link.flags
	$(LINK) $(filter %.o,$^) $(LIBRARIES) -o $@

$(BUILD)/test/%: $(BUILD)/obj/core/%.o $(FIXTURE_OBJECTS) $(OBJECTS) $(BUILD)/link.flags
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(LIBRARIES) -lcmocka -o $@

# The harnesses, for libFuzzer and for the test that replays its finds. They stand between the
# program and the files and memory of the machine.
HARNESS_OBJECTS := $(HARNESSES:%.c=$(BUILD)/obj/%.o)
SANDBOX := $(patsubst %,-Xlinker --wrap=%,file_read file_map file_exists host_available_bytes device_open)
$(BUILD)/fuzzer: $(HARNESS_OBJECTS) $(OBJECTS) $(BUILD)/link.flags
	$(LINK) -fsanitize=fuzzer -fsanitize-link-c++-runtime $(SANDBOX) $(filter %.o,$^) $(LIBRARIES) -o $@

$(BUILD)/test/job/finds_test: $(HARNESS_OBJECTS)
$(BUILD)/test/job/finds_test: private LIBRARIES += $(SANDBOX)

$(BUILD)/obj/%.o: %.c $(BUILD)/cc.flags
	@mkdir -p $(@D)
	$(COMPILE) $(if $(filter %_kernel.c,$<),$(KERNEL_FLAGS)) -c $< -o $@

$(BUILD)/obj/%.o: %.cpp $(BUILD)/cxx.flags
	@mkdir -p $(@D)
	$(CXX_COMPILE) -c $< -o $@

# That tuning gathers with plain loads, which measured faster than the instruction.
# The vectoriser's report stays beside the object, for scripts/check.
$(BUILD)/obj/%.avx2.o: %.c $(BUILD)/cc.flags
	@mkdir -p $(@D)
	$(COMPILE) $(KERNEL_FLAGS) -DFOR_AVX2 -mavx2 -mfma -mtune=znver2 \
		$(if $(KERNEL_FLAGS),-fdump-tree-vect-optimized=$(@:.o=.vec)) -c $< -o $@

$(BUILD)/obj/%.avx512.o: %.c $(BUILD)/cc.flags
	@mkdir -p $(@D)
	$(COMPILE) $(KERNEL_FLAGS) -DFOR_AVX2 -DFOR_AVX512 -mfma -mavx512f -mavx512vl -mavx512dq -mavx512bw \
		-mtune=znver2 -mprefer-vector-width=512 -c $< -o $@

$(BUILD)/obj/%.cuda.o: %.c $(BUILD)/nvcc.flags
	@mkdir -p $(@D)
	$(NVCC_COMPILE) -x cu -c $< -o $@

$(BUILD)/obj/%.o: %.cu $(BUILD)/nvcc.flags
	@mkdir -p $(@D)
	$(NVCC_COMPILE) -c $< -o $@

$(BUILD)/obj/core/stack/builtin.o: $(BUILD)/generated/presets.inc
$(BUILD)/generated/presets.inc: $(PRESETS) presets scripts/embed
	@mkdir -p $(@D)
	scripts/embed $(PRESETS) > $@

$(BUILD)/obj/core/job/target_engines.o: $(BUILD)/generated/blender_import.inc
$(BUILD)/generated/blender_import.inc: scripts/blender_import.py scripts/embed
	@mkdir -p $(@D)
	scripts/embed $< > $@

$(BUILD)/obj/cmd/completion.o: $(BUILD)/generated/completion.inc
$(BUILD)/generated/completion.inc: scripts/completion.bash scripts/completion.zsh scripts/embed
	@mkdir -p $(@D)
	scripts/embed $(filter scripts/completion.%,$^) > $@

# The cache's keys hold a hash of all that can change a result.
SOURCES := Makefile $(filter-out $(TESTS) $(FIXTURES) $(HARNESSES),$(sort $(shell find core cuda -name '*.[ch]' -o -name '*.cu' -o -name '*.cpp')))
$(BUILD)/obj/core/base/version.o: $(BUILD)/generated/sources.inc
$(BUILD)/generated/sources.inc: $(SOURCES)
	@mkdir -p $(@D)
	@sha256sum $(SOURCES) | sha256sum | sed 's/ .*/"/; s/^/"/' > $@

# Each of these files changes only when its text does, so new flags rebuild what they touch.
remember = mkdir -p $(@D); echo '$1' | cmp -s - $@ || echo '$1' > $@
$(BUILD)/cc.flags: FORCE
	@$(call remember,$(COMPILE) $(KERNEL_FLAGS))
$(BUILD)/cxx.flags: FORCE
	@$(call remember,$(CXX_COMPILE))
$(BUILD)/nvcc.flags: FORCE
	@$(call remember,$(NVCC_COMPILE))
$(BUILD)/link.flags: FORCE
	@$(call remember,$(OBJECTS) $(LIBRARIES) $(LDFLAGS))

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
