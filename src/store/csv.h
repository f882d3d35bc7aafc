// Fields of a CSV file that a spreadsheet keeps as text, whatever they hold.
#pragma once

#include <stdio.h>

void csv_print_text(FILE *out, const char *text);
void csv_print_level(FILE *out, const char *level);
