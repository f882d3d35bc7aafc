# make image BOARD=pc    build/flapcade-pc.img.xz, to flash; or BOARD=pi
# make run-image         boots the PC's image in a QEMU window
# make test-image        boots both images under QEMU; ONLY=pc picks tests/image/test_pc*
# make bench-boot        times the PC's boot beside a minimal Debian's

BOARDS := pc pi
IMAGE := $(BUILD)/image
pc.arch := amd64
pi.arch := arm64

PACKAGED := $(call find,assets config debian languages mk platform src systemd themes tools,*) Makefile

.PHONY: image run-image test-image bench-boot
image: goal = $(BUILD)/flapcade-$(BOARD).img.xz
run-image bench-boot: goal = $(IMAGE)/pc.img
test-image: goal = $(BOARDS:%=$(IMAGE)/%.img)
make_goal = tools/install-packages nocheck,pkg.flapcade.image$(1) && $(MAKE) --jobs=1 $(goal)

image:
	$(if $(filter $(BOARDS),$(BOARD)),,$(error Say which: make image BOARD=pc, or BOARD=pi))
	+@$(make_goal)
	@echo "Flash $(goal) with Raspberry Pi Imager or balenaEtcher."

run-image:
	+@$(call make_goal,$(comma)pkg.flapcade.run-image)
	@image/run $(IMAGE)/pc.img

comma := ,
TEST_PROFILES := ,pkg.flapcade.guest,pkg.flapcade.test-image
IMAGE_TESTS = GUEST_FILES=$(abspath $(IMAGE)) PYTHONPATH=tests/guest FLAPCADE_CACHE=$(CACHE)/image

test-image:
	+@$(call make_goal,$(TEST_PROFILES))
	@rm -rf $(IMAGE)/logs
	@$(IMAGE_TESTS) tests/image/run $(ONLY)

bench-boot:
	+@$(call make_goal,$(TEST_PROFILES))
	@mkdir -p $(IMAGE)/debian && $(as_root) tests/image/build-debian $(IMAGE)/amd64 $(IMAGE)/debian
	@$(IMAGE_TESTS) tests/image/boot-time

$(IMAGE)/%/packages: $(PACKAGED) | assets
	@$(call build_debs,$*,trixie,$(@D))
	@touch $@

$(IMAGE)/%.img: $(IMAGE)/$$($$*.arch)/packages $(call find,image,*)
	$(call say,IMAGE)
	@$(as_root) image/build $* $(<D) $@

$(BUILD)/flapcade-%.img.xz: $(IMAGE)/%.img
	$(call say,XZ)
	@xz --threads=0 -3 --stdout $< >$@
