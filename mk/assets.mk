# What the program finds in build/share: the packs of assets/, the themes, languages and input profiles.

# Art is drawn as SVG at its size on a 1080p screen, and sound is recorded from text by tools/synth.
# Words, colours, maps and profiles are used as they are.
shared = $(patsubst %,$(SHARE)/%,$(patsubst assets/%,%,$(1:config/%=%)))
source_of = $(firstword $(wildcard assets/$(1) config/$(1)) $(1))

SPRITES := $(call shared,$(patsubst %.svg,%.png,$(call find,assets themes,*.svg)))
EFFECTS := $(call shared,$(patsubst %.sound,%.wav,$(call find,assets,*.sound)))
MUSIC := $(call shared,$(patsubst %.song,%.ogg,$(call find,assets,*.song)))
COPIED := $(call shared,$(foreach kind,ini txt tmj tsj html css js,$(call find,assets themes config languages,*.$(kind))))
GERMAN_THEME := $(SHARE)/themes/deutsch/words.ini

assets: $(SPRITES) $(EFFECTS) $(MUSIC) $(COPIED) $(GERMAN_THEME)

$(SPRITES): $(SHARE)/%.png: $$(call source_of,$$*.svg)
	$(call say,SVG)
	@rsvg-convert $< -o $@

$(COPIED): $(SHARE)/%: $$(call source_of,$$*)
	@install -D -m 644 $< $@

# The theme "deutsch" is the German translation.
$(GERMAN_THEME): languages/de.ini
	@rm -rf $(@D); install -D -m 644 $< $@

# The synthesiser runs on the building machine, whatever the program is built for.
CC_FOR_BUILD ?= cc
SYNTH := $(BUILD)/synth
SYNTH_SOURCES := $(wildcard tools/synth/*.c) \
	$(patsubst %,src/base/%.c,common error file hash log name_table rng text)
BAND := assets/kit/sounds/band.voices

$(SYNTH): $(SYNTH_SOURCES) $(wildcard tools/synth/*.h)
	$(call say,CC)
	@$(CC_FOR_BUILD) $(LANGUAGE) $(WARNINGS) -O2 $(filter %.c,$^) -lsndfile -lm -o $@

$(EFFECTS): $(SHARE)/%.wav: assets/%.sound $(BAND) $(SYNTH)
	$(call say,SYNTH)
	@$(SYNTH) $@ $(BAND) $<

$(MUSIC): $(SHARE)/%.ogg: assets/%.song $(BAND) $(SYNTH)
	$(call say,SYNTH)
	@$(SYNTH) $@ $(BAND) $<
