// Finds the folder of our art, sounds and maps.
#pragma once

// The caller frees the path.
char *share_folder_find(void);
