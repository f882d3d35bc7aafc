# make test-cross    builds for 64- and 32-bit ARM and, under qemu-user, runs the unit tests, looks
#                    for NEON in the kernels and compares frames with this machine's
#                    ARCHES=armhf picks one, and ONLY=gfx some of the tests
# make bench-arm     counts the instructions in a frame there, into build/bench-arm.csv
#                    It takes ARCHES, and SCENE, SIZE and SEED as `make bench` does
# make bench-arm-docs  does that, and rewrites the ARM tables of docs/performance.md

ARCHES ?= arm64 armhf
SYSROOTS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/flapcade/sysroot-$(firstword \
	$(shell grep -e -dev debian/control | cksum))

NEON_OBJECT := $(patsubst %.c,%.o,$(call find,src,kernels_128.c))

arm64.triplet := aarch64-linux-gnu
arm64.qemu := qemu-aarch64 -cpu cortex-a53
arm64.neon := umull\s+v[0-9]+\.8h
armhf.triplet := arm-linux-gnueabihf
armhf.qemu := qemu-arm -cpu cortex-a7
armhf.neon := vmull\.u8\s+q

.PHONY: test-cross
test-cross:
	@tools/install-packages pkg.flapcade.cross
	@for arch in $(ARCHES); do $(MAKE) cross-$$arch || exit; done

$(SYSROOTS)-%:
	$(call say,FETCH)
	@tests/cross/build-sysroot $* $@

# For the recipes of a pattern rule whose stem is the architecture.
root = $(SYSROOTS)-$*
runner = $($*.qemu) -L $(root)
libraries = $(root)/usr/lib/$($*.triplet)
cross_make = mkdir -p $(BUILD)/$* && ln -sfn ../share $(BUILD)/$*/share && \
	PKG_CONFIG_SYSROOT_DIR=$(root) PKG_CONFIG_LIBDIR=$(libraries)/pkgconfig:$(root)/usr/share/pkgconfig \
	$(MAKE) --assume-old=assets BUILD=$(BUILD)/$* SYNTH=$(SYNTH) SANITIZE= AR=$($*.triplet)-ar \
	CC='$($*.triplet)-gcc --sysroot=$(root) -Wl,-rpath-link=$(libraries):$(root)/lib/$($*.triplet)'

cross-%: $(SYSROOTS)-% $(BUILD)/flapcade assets
	+@$(cross_make) $(BUILD)/$*/flapcade run-tests TEST_RUNNER='$(runner)'
	@$($*.triplet)-objdump -d $(BUILD)/$*/obj/$(NEON_OBJECT) | grep -qE '$($*.neon)'
	@echo "The $* kernels are NEON"
	@tests/cross/same-pixels $(BUILD)/flapcade $(runner) $(BUILD)/$*/flapcade

ARM_REPORT = tests/bench/report-arm $(BUILD)/bench-arm.csv --seed $(SEED)

.PHONY: bench-arm run-bench-arm bench-arm-docs
bench-arm:
	@tools/install-packages pkg.flapcade.cross,pkg.flapcade.bench
	@$(MAKE) run-bench-arm

run-bench-arm: $(ARCHES:%=count-%)
	@{ echo scene,size,arch,renderer,instructions; cat $(ARCHES:%=$(BUILD)/%/bench.csv); } \
		>$(BUILD)/bench-arm.csv
	@$(ARM_REPORT)

bench-arm-docs: bench-arm
	@$(ARM_REPORT) --page docs/performance.md

count-%: counts = $(BUILD)/$*/instruction-counts
count-%: $(SYSROOTS)-% $(BUILD)/count-plugin.so assets
	+@$(cross_make) $(BUILD)/$*/bench-instructions
	@$(runner) -plugin $(BUILD)/count-plugin.so,counts=$(counts) $(BUILD)/$*/bench-instructions \
		$(counts) $* $(SEED) '$(SCENE)' '$(SIZE)' >$(BUILD)/$*/bench.csv

$(BUILD)/count-plugin.so: tests/cross/count_plugin.c
	$(call say,CC)
	@$(COMPILE) $(CFLAGS) -shared -fPIC $< -o $@
