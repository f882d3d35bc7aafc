# make reference          writes the settings file and its page from the table; lint fails if stale
# make sling-solutions    finds winning shots; LEVELS=NAME picks some, THEME=DIR adds a theme's

.PHONY: reference check-reference sling-solutions
reference: $(BUILD)/reference
	$< file >config/flapcade.conf
	$< page >docs/reference.md

run-lint: $(if $(ONLY),,check-reference)
check-reference: $(BUILD)/reference
	@$< file | diff config/flapcade.conf - && $< page | diff docs/reference.md - || \
		{ echo 'The table of settings has changed: run "make reference".'; false; }

$(BUILD)/reference: $(call objects,tools/reference.c) $(LIBRARY)
	$(link)

sling-solutions: $(BUILD)/sling-solver assets
	@$< $(SHARE) '$(THEME)' $(LEVELS)

$(BUILD)/sling-solver: $(call objects,tools/sling-solver.c) $(LIBRARY)
	$(link)
