// The pages of those settings that need more than a row.
#pragma once

#include "cabinet/service/page.h"

typedef void setting_opener(struct service *service, const struct setting *setting);

setting_opener games_page_open, themes_page_open, lamp_page_open, hours_page_open;

// Lists the values of a setting that could leave the owner without picture or touch.
setting_opener trial_page_open;

// Adds a row for each such value. One that is chosen is only tried, and is undone unless the owner
// keeps it in time. Returns whether the value in force was chosen.
bool trial_list_values(struct service *service, struct menu *menu, const struct setting *setting);

// Returns the half hour before or after so many minutes past midnight, as "22:30".
struct text hours_step(int minutes, int step);
