#include "cabinet/service/pages/time_zone.h"

#include <string.h>

#include "cabinet/service/pick_list.h"

struct zone_choice {
    struct name_table zones, regions;
    int first, count; // the zones of the region that is open
    bool picked;
};

static struct text region_of(const char *zone)
{
    return text_format("%.*s", (int)strcspn(zone, "/"), zone);
}

static struct text region_words(const struct cabinet *cabinet, const char *region)
{
    const char *words = theme_find_word(
        cabinet->parts.theme, text_format("service/region-%s", text_lower(region).chars).chars);
    return text_format("%s", words ? words : region);
}

// "America/Argentina/Buenos_Aires" gives "Argentina, Buenos Aires".
static struct text city_of(const char *zone)
{
    struct text city = {0};
    for (const char *at = strchr(zone, '/') ? strchr(zone, '/') + 1 : zone; *at; at++)
        city =
            text_format("%s%s%c", city.chars, *at == '/' ? "," : "", strchr("_/", *at) ? ' ' : *at);
    return city;
}

static bool give_city(const struct cabinet *cabinet, void *context, int index, struct pick *pick)
{
    (void)cabinet;
    const struct zone_choice *choice = context;
    if (index >= choice->count)
        return false;
    pick->value = text_format("%s", choice->zones.by_index[choice->first + index]);
    pick->label = city_of(pick->value.chars);
    return true;
}

static void take_city(struct service *service, void *context, const char *zone)
{
    ((struct zone_choice *)context)->picked = true;
    service_cabinet(service)->requests.set_time_zone = text_format("%s", zone);
}

static void open_region(struct service *service, struct zone_choice *choice, const char *region,
                        const char *in_use)
{
    const struct cabinet *cabinet = service_cabinet(service);
    choice->count = 0;
    for (int i = choice->zones.count - 1; i >= 0; i--) {
        if (text_equal(region_of(choice->zones.by_index[i]).chars, region)) {
            choice->first = i;
            choice->count++;
        }
    }
    pick_list_open(service, &(struct pick_request){
                                .title = region_words(cabinet, region).chars,
                                .help = scene_word(cabinet, "service/city-help"),
                                .in_force = in_use,
                                .source = give_city,
                                .take = take_city,
                                .context = choice,
                            });
}

static void list_regions(struct service *service, void *state, struct menu *menu)
{
    struct zone_choice *choice = state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct text zone = cabinet->parts.inventory.time_zone();
    for (int i = 0; i < choice->regions.count; i++) {
        const char *region = choice->regions.by_index[i];
        const bool in_use = text_equal(region, region_of(zone.chars).chars);
        if (menu_link(menu, region_words(cabinet, region).chars,
                      in_use ? city_of(zone.chars).chars : ""))
            open_region(service, choice, region, zone.chars);
        menu_help(menu, scene_word(cabinet, "service/time-zone-help"));
    }
    if (menu_option(menu, "UTC", "", text_equal(zone.chars, "UTC")))
        take_city(service, choice, "UTC");
    menu_help(menu, scene_word(cabinet, "service/time-zone-help"));
    if (choice->picked)
        service_close(service);
}

static void leave_regions(struct service *service, void *state)
{
    (void)service;
    struct zone_choice *choice = state;
    name_table_finish(&choice->zones);
    name_table_finish(&choice->regions);
}

static const struct page regions_page = {.title = "service/time-zone",
                                         .icon = "service/globe",
                                         .state_size = sizeof(struct zone_choice),
                                         .list = list_regions,
                                         .leave = leave_regions};

static void open_regions(struct service *service)
{
    const struct inventory *inventory = &service_cabinet(service)->parts.inventory;
    struct zone_choice *choice = service_open(service, &regions_page);
    inventory->list(inventory->context, INVENTORY_TIME_ZONES, &choice->zones);
    for (int i = 0; i < choice->zones.count; i++)
        name_table_add(&choice->regions, region_of(choice->zones.by_index[i]).chars);
}

void time_zone_row(struct service *service, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    if (!cabinet->status.under_unit)
        return;
    if (menu_link(menu, scene_word(cabinet, regions_page.title),
                  city_of(cabinet->parts.inventory.time_zone().chars).chars))
        open_regions(service);
    menu_icon(menu, regions_page.icon);
    menu_help(menu, scene_word(cabinet, "service/time-zone-help"));
}
