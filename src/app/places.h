// Where the program's files are when no option says. Root and the unit use the installed cabinet's,
// and anyone else their own XDG folders. Each path is for the caller to free.
#pragma once

// The folder of our art, sounds and maps.
char *places_share(void);

// The settings file, which need not exist.
char *places_config(void);

// The folder of the store.
char *places_state(void);
