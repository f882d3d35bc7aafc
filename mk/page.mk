# make test-page    the hub's web page, on loopback and in headless Chromium

$(BUILD)/serve-page: $(call objects,tests/page/serve.c src/linkd/page.c) $(LIBRARY)
	$(link)

.PHONY: test-page
test-page:
	@tools/install-packages pkg.flapcade.page
	@$(MAKE) $(BUILD)/serve-page assets
	@FLAPCADE_BUILD=$(BUILD) python3 -B -m unittest discover -s tests/page
