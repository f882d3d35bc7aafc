#include "store/disk/owner.h"

#include <sys/fsuid.h>
#include <sys/stat.h>
#include <unistd.h>

struct identity owner_switch(struct identity identity)
{
    const gid_t group = setfsgid(identity.group);
    return (struct identity){setfsuid(identity.user), group};
}

struct identity owner_become(const char *folder)
{
    struct stat status;
    if (geteuid() != 0 || !folder || stat(folder, &status) != 0)
        return (struct identity){geteuid(), getegid()};
    return owner_switch((struct identity){status.st_uid, status.st_gid});
}
