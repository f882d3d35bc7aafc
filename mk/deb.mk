# make deb         build/flapcade_*.deb, and build/flapcade-window_*.deb for desktops
#                  ARCH=arm64 builds them on a PC for Debian 13 and the Raspberry Pi OS made from
#                  it, and RELEASE=bookworm for Debian 12
# make lint-deb    the same, and then lintian

RELEASE ?= trixie
TREE = $(filter-out build $(BUILD),$(wildcard *))
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/flapcade
as_root = $(if $(filter 0,$(shell id -u)),,sudo) env FLAPCADE_CACHE=$(CACHE)/image

# $(call build_debs,ARCH,RELEASE,FOLDER) builds in a root of that release, with this machine's assets.
build_debs = work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && \
	mkdir -p "$$work/flapcade/build" $(3) && cp -a $(TREE) "$$work/flapcade" && \
	cp -a $(SHARE) $(SYNTH) "$$work/flapcade/build" && \
	$(as_root) RELEASE=$(2) image/build-deb $(1) "$$work/flapcade" && \
	rm -f $(3)/*_$(1).deb && cp "$$work"/*.deb $(3)

.PHONY: deb lint-deb
ifdef ARCH
deb:
	$(if $(filter amd64 arm64,$(ARCH)),,$(error ARCH is arm64 or amd64, not "$(ARCH)"))
	@tools/install-packages nocheck,pkg.flapcade.image
	@$(MAKE) assets
	@$(call build_debs,$(ARCH),$(RELEASE),$(BUILD))
	@echo "Copy $(BUILD)/flapcade_$(VERSION)_$(ARCH).deb to the machine, and there:" \
		"sudo apt install ./flapcade_$(VERSION)_$(ARCH).deb"
else
# dpkg-buildpackage cleans the tree and writes beside it, so it is given a copy.
deb:
	@tools/install-packages nocheck
	@rm -f $(BUILD)/*.deb; mkdir -p $(BUILD)
	@work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && mkdir "$$work/flapcade" && \
		cp -R $(TREE) "$$work/flapcade" && \
		env -C "$$work/flapcade" -u MAKEFLAGS -u MAKELEVEL -u BUILD \
			DEB_BUILD_OPTIONS='nocheck noautodbgsym' \
			dpkg-buildpackage --build=binary --no-sign --build-profiles=nocheck && \
		mv "$$work"/*.deb $(BUILD)
	@echo "Install it with: sudo apt install $(abspath $(BUILD))/flapcade_$(VERSION)_*.deb"
endif

lint-deb: deb
	@tools/install-packages nocheck,pkg.flapcade.lintian
	lintian --display-info --fail-on error,warning $(BUILD)/*.deb
