# The game in docs/adding-a-game.md. Two tests run on a copy of the program that has it added, by
# the steps on that page.
#
# make example-page    copies examples/catch/catch.c into the page; lint fails if they differ

EXAMPLE := $(BUILD)/example
EXAMPLE_TESTS := $(addprefix $(BUILD)/checked/tests/unit/games/,every_game_test example_test)

$(EXAMPLE)/list.c: src/games/list.c
	$(call say,SED)
	@sed -E '/catch_game/!{s/_game;$$/_game, catch_game;/; s/_game\};$$/_game, \&catch_game};/}' $< >$@

$(EXAMPLE)/share: assets FORCE
	@rm -rf $@ && mkdir -p $(@D) && cp -al $(SHARE)/. $@ && rm -rf $@/catch
	@cp -r examples/catch/assets $@/catch
	@cd $@/catch && for svg in art/*.svg; do rsvg-convert $$svg -o $${svg%svg}png; rm $$svg; done
	@$(SYNTH) $@/catch/sounds/star.wav $(BAND) $@/catch/sounds/star.sound
	@$(SYNTH) $@/catch/music/theme.ogg $(BAND) $@/catch/music/theme.song
	@rm $@/catch/sounds/star.sound $@/catch/music/theme.song

# These objects come before the library, and so take the place of its list.
$(EXAMPLE_TESTS): %: %.o $(BUILD)/checked/$(EXAMPLE)/list.o $(BUILD)/checked/examples/catch/catch.o \
		$(BUILD)/checked/libflapcade.a
	@$(CC) $(CHECKED_FLAGS) $^ $(LDLIBS) $(TEST_LIBS) -o $@

$(EXAMPLE_TESTS:=.log): $(EXAMPLE)/share
$(EXAMPLE_TESTS:=.log): private SHARE := $(EXAMPLE)/share

example_page = sed -e '/^```c$$/,/^```$$/{/^```/!d}' -e '/^```c$$/r examples/catch/catch.c' $(1)

.PHONY: example-page check-example-page
example-page:
	@$(call example_page,-i docs/adding-a-game.md)

run-lint: $(if $(ONLY),,check-example-page)
check-example-page:
	@$(call example_page,docs/adding-a-game.md) | diff docs/adding-a-game.md - || \
		{ echo 'The example has changed: run "make example-page".'; false; }
