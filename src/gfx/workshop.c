#include "gfx/workshop.h"

#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/thread.h"

enum { MOST_ORDERS = 256 };

struct order {
    struct recipe recipe;
    enum rotation rotation;
    char *text; // the recipe's own copy
    uint64_t key;
    struct stamp stamp;
};

// Orders go round one ring: placed, then made, then collected.
struct workshop {
    struct order orders[MOST_ORDERS];
    uint32_t placed, collected;
    _Atomic uint32_t made;
    sem_t bell;
    atomic_bool open;
    pthread_t thread;
    struct toolkit toolkit;
};

struct workshop *workshop_create(void)
{
    struct workshop *workshop = allocate(1, sizeof *workshop);
    sem_init(&workshop->bell, 0, 0);
    toolkit_init(&workshop->toolkit);
    return workshop;
}

void workshop_destroy(struct workshop *workshop)
{
    if (atomic_exchange(&workshop->open, false)) {
        sem_post(&workshop->bell);
        pthread_join(workshop->thread, NULL);
    }
    for (uint32_t i = workshop->collected; i != workshop->placed; i++) {
        free(workshop->orders[i % MOST_ORDERS].text);
        image_finish(&workshop->orders[i % MOST_ORDERS].stamp.image);
    }
    toolkit_finish(&workshop->toolkit);
    sem_destroy(&workshop->bell);
    free(workshop);
}

struct toolkit *workshop_toolkit(struct workshop *workshop)
{
    return &workshop->toolkit;
}

static void *work(void *context)
{
    struct workshop *workshop = context;
    // A batch thread does not take the core from a frame when an order wakes it, yet gets a fair
    // share. With any less it could starve while it holds a lock that frames need, such as malloc's
    // or the kernel's on the address space.
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    while (workshop->open) {
        if (sem_wait(&workshop->bell) < 0 || !workshop->open)
            continue;
        struct order *order = &workshop->orders[workshop->made % MOST_ORDERS];
        order->stamp = recipe_make(&order->recipe, order->rotation, &workshop->toolkit);
        workshop->made++;
        sched_yield();
    }
    return NULL;
}

void workshop_open(struct workshop *workshop)
{
    workshop->open = true;
    workshop->thread = thread_start("workshop", work, workshop);
}

bool workshop_is_open(const struct workshop *workshop)
{
    return workshop->open;
}

bool workshop_order(struct workshop *workshop, const struct recipe *recipe, enum rotation rotation)
{
    if (!workshop->open)
        return false;
    const uint64_t key = recipe_key(recipe, rotation);
    if (workshop_owes(workshop, key))
        return true;
    if (workshop->placed - workshop->collected == MOST_ORDERS)
        return false;
    struct order *order = &workshop->orders[workshop->placed++ % MOST_ORDERS];
    *order = (struct order){*recipe, rotation, .key = key};
    if (recipe->kind == RECIPE_TEXT)
        order->recipe.text.chars = order->text = allocate_text("%s", recipe->text.chars);
    sem_post(&workshop->bell);
    return true;
}

bool workshop_owes(const struct workshop *workshop, uint64_t key)
{
    for (uint32_t i = workshop->collected; i != workshop->placed; i++)
        if (workshop->orders[i % MOST_ORDERS].key == key)
            return true;
    return false;
}

bool workshop_collect(struct workshop *workshop, struct stamp *stamp)
{
    if (workshop->collected == workshop->made)
        return false;
    const struct order *order = &workshop->orders[workshop->collected++ % MOST_ORDERS];
    free(order->text);
    *stamp = order->stamp;
    return true;
}

bool workshop_is_busy(const struct workshop *workshop)
{
    return workshop->made != workshop->placed;
}
