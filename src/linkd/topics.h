// The topics, less their prefix. docs/link.md says what each holds.
#pragma once

#include <string.h>

#include "base/time.h"
#include "link/messages.h"

#define TOPIC_HUB_ONLINE "hub/online"
#define TOPIC_EVENT "hub/event"
#define TOPIC_TABLES "tables/" // and a table's id

// Each follows "cabinets/NODE/".
#define TOPIC_ONLINE "online"
#define TOPIC_STATUS "status"
#define TOPIC_SCORES "scores"

// Everyone publishes again this often, so that nothing stays lost that a broker has dropped.
#define REPEAT_EVERY (60 * SECOND)

enum { RUN_DIGITS = 8 };

static inline struct text topic_of_cabinet(const char *node, const char *last)
{
    return text_format("cabinets/%s/%s", node, last);
}

static inline bool topic_is_node(const char *word)
{
    return strlen(word) == NODE_SIZE - 1 && message_is_id(word);
}
