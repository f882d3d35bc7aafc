// The command line that the running kernel was started with.
#pragma once

// The caller frees it. It is empty if it cannot be read.
char *boot_options_read(void);
