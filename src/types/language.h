// The languages that we ship. English is in each pack's words.ini, and each of the others in
// languages/CODE.ini.
#pragma once

#define LANGUAGE_CODES "en", "de", "fr", "es", "it", "pt", "nl", "pl"

// A language is its place in LANGUAGE_CODES.
enum {
    LANGUAGE_ENGLISH,
    LANGUAGE_COUNT = sizeof((const char *[]){LANGUAGE_CODES}) / sizeof(const char *)
};
