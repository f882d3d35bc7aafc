// The hub's web page: the live leaderboard, read-only, for phones and TVs. All calls come from
// flapcade-link's main thread, and none may wait.
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "link/shared_tables.h"

struct page_server;

// Listens on that address, or with "" on all. `share` is the folder of our art. Returns NULL, with
// the cause, if it cannot.
struct page_server *page_server_create(const char *share, const char *address, int port,
                                       struct error *error);
void page_server_destroy(struct page_server *server);

// Takes a copy of the merged tables, whose hidden names are already masked.
void page_server_show(struct page_server *server, const struct shared_boards *boards);

// Takes the look that the hub's own cabinet last sent: its words, colours and logo.
void page_server_set_look(struct page_server *server, const json_t *look);
