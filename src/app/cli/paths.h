// Where the program's files are when no option says. Root and the unit use the installed cabinet's,
// and anyone else their own XDG folders. Each path is for the caller to free.
#pragma once

// The folder of our art, sounds and maps.
char *paths_share(void);

// The settings file, which need not exist.
char *paths_config(void);

// The folder of the store.
char *paths_state(void);
