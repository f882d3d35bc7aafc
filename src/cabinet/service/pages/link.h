// The service menu's pages for linked cabinets. Each shows `cabinet->link`, and asks for a change
// through `cabinet->link_request`.
#pragma once

#include "cabinet/service/page.h"

extern const struct page link_page, linked_cabinets_page, hidden_names_page, wifi_page;

// Adds the row that opens `link_page`, with the link's state.
void link_page_row(struct service *service, struct menu *menu);

void link_page_command(struct cabinet *cabinet, enum hub_command_kind kind, const char *name,
                       int course);

// Says above the rows why the last request failed, if it did.
void link_page_refusal(const struct cabinet *cabinet, struct menu *menu);
