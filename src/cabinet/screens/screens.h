// The cabinet's screens. None knows of another: each says how it ended, and cabinet/flow.c says
// where that leads.
#pragma once

#include "cabinet/scene.h"

extern const struct screen attract_screen, select_screen, levels_screen, play_screen, result_screen,
    initials_screen, service_screen, goodbye_screen;
extern const struct screen podium_screen, cup_lobby_screen, cup_names_screen, cup_briefing_screen,
    cup_standings_screen, cup_champion_screen;

extern const struct screen board_screen;

// Turns the attract screen that has just been entered into a showing of that replay alone.
void attract_show_replay(struct scene *scene, struct session *replay);

// Says whether the display should be dark for the night.
bool attract_is_asleep(const struct cabinet *cabinet);
bool board_is_asleep(const struct cabinet *cabinet);

// Hands the play that has just been entered to the bot, free of charge.
void play_start_bot(struct cabinet *cabinet);
