// Takes out of a report what would identify the machine or its owner, wherever it appears: a serial
// number can be part of a device's name, and so of a fault or a line of the journal.
#pragma once

#include <stdio.h>

// Returns this machine's host name, id and serial numbers, one a line, for the caller to free.
char *redact_list_identifiers(void);

// Prints the text without those identifiers, and without any Bluetooth or network hardware
// address, UUID or name of a home folder.
void redact(FILE *out, const char *text, const char *identifiers);
