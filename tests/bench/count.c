#include "tests/bench/count.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/log.h"

struct count_source count_open(const char *path, const char *arch)
{
    const int file = open(path, O_RDONLY);
    const struct instruction_counts *counts =
        mmap(NULL, sizeof *counts, PROT_READ, MAP_SHARED, file, 0);
    const int64_t before = counts == MAP_FAILED ? 0 : counts->first_thread;
    if (file < 0 || close(file) < 0 || counts == MAP_FAILED || counts->first_thread == before) {
        log_message("nothing is counting instructions into %s", path);
        exit(EXIT_FAILURE);
    }
    return (struct count_source){counts, arch};
}

void count_report(const struct count_source *source, const struct measurement *measurement,
                  const char *renderer, int64_t instructions)
{
    printf("%s,%dx%d,%s,%s,%" PRId64 "\n", measurement->scene, measurement->canvas.width,
           measurement->canvas.height, source->arch, renderer, instructions);
    fflush(stdout);
}
