// Lets root use the state folder as its owner does, so that it leaves no file that the owner cannot
// write. It affects only the calling thread.
#pragma once

#include <sys/types.h>

struct identity {
    uid_t user;
    gid_t group;
};

// Does nothing unless this is root and the folder exists. Returns who to go back to being.
struct identity owner_become(const char *folder);

// Uses files as someone else, and returns who it was before.
struct identity owner_switch(struct identity identity);
