#include "store/model/entry.h"

#include <string.h>

#include "base/hash.h"

int64_t entry_hash_replay(struct blob replay)
{
    return (int64_t)(hash_bytes(0, replay.bytes, replay.size) >> 1 | 1);
}

static bool has_words(const struct ledger_entry *entry)
{
    return entry->kind == ENTRY_FAULT || entry->kind == ENTRY_KV_SET || entry->kind == ENTRY_PIN;
}

static size_t text_size(const char *text)
{
    return text ? strlen(text) + 1 : 0;
}

static size_t records_size(const struct ledger_entry *entry)
{
    return entry->end.records.count * sizeof(struct record);
}

size_t entry_size(const struct ledger_entry *entry)
{
    if (entry->kind == ENTRY_END)
        return sizeof *entry + records_size(entry) + entry->end.replay.size;
    if (has_words(entry))
        return sizeof *entry + text_size(entry->words.key) + text_size(entry->words.text);
    return sizeof *entry;
}

static const void *append(uint8_t **end, const void *bytes, size_t size)
{
    if (size == 0)
        return NULL;
    *end += size;
    return memcpy(*end - size, bytes, size);
}

struct ledger_entry *entry_copy(const struct ledger_entry *entry)
{
    struct ledger_entry *copy = allocate(1, entry_size(entry));
    uint8_t *end = (uint8_t *)(copy + 1);
    *copy = *entry;
    if (entry->kind == ENTRY_END) {
        copy->end.records.items = append(&end, entry->end.records.items, records_size(entry));
        copy->end.replay.bytes = append(&end, entry->end.replay.bytes, entry->end.replay.size);
    } else if (has_words(entry)) {
        copy->words.key = append(&end, entry->words.key, text_size(entry->words.key));
        copy->words.text = append(&end, entry->words.text, text_size(entry->words.text));
    }
    return copy;
}
