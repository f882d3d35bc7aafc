#include "linkd/discovery.h"

#include <arpa/inet.h>
#include <avahi-client/lookup.h>
#include <avahi-client/publish.h>
#include <avahi-common/error.h>
#include <avahi-common/simple-watch.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdlib.h>
#include <string.h>

#define SERVICE_TYPE "_flapcade._tcp"
#define LINK_LOCAL "169.254."
#define RETRY_AFTER (2 * SECOND)

struct advert {
    struct text name;
    uint16_t port;
    AvahiSimplePoll *poll;
    AvahiClient *client;
    AvahiEntryGroup *group;
    nanos due;
};

static struct text service_name(const char *public_id)
{
    return text_format("flapcade %s", public_id);
}

static AvahiSimplePoll *create_poll(void)
{
    AvahiSimplePoll *poll = avahi_simple_poll_new();
    if (!poll)
        abort();
    return poll;
}

struct advert *advert_create(const char *public_id, int port)
{
    struct advert *advert = allocate(1, sizeof *advert);
    *advert = (struct advert){service_name(public_id), (uint16_t)port, .poll = create_poll()};
    return advert;
}

static void withdraw(struct advert *advert)
{
    if (advert->client)
        avahi_client_free(advert->client);
    advert->client = NULL;
    advert->group = NULL;
}

void advert_destroy(struct advert *advert)
{
    if (!advert)
        return;
    withdraw(advert);
    avahi_simple_poll_free(advert->poll);
    free(advert);
}

static bool publish(struct advert *advert)
{
    advert->client = avahi_client_new(avahi_simple_poll_get(advert->poll), 0, NULL, NULL, NULL);
    if (!advert->client || avahi_client_get_state(advert->client) != AVAHI_CLIENT_S_RUNNING)
        return false;
    advert->group = avahi_entry_group_new(advert->client, NULL, NULL);
    return advert->group &&
           avahi_entry_group_add_service(advert->group, AVAHI_IF_UNSPEC, AVAHI_PROTO_UNSPEC, 0,
                                         advert->name.chars, SERVICE_TYPE, NULL, NULL, advert->port,
                                         NULL) == AVAHI_OK &&
           avahi_entry_group_commit(advert->group) == AVAHI_OK;
}

// Avahi stops running when it ends, and while it takes another host name, as it must where every
// machine was flashed from one image. The advert names the host, so it is then made again.
void advert_tick(struct advert *advert, nanos now)
{
    avahi_simple_poll_iterate(advert->poll, 0);
    if (advert->client && avahi_client_get_state(advert->client) != AVAHI_CLIENT_S_RUNNING)
        withdraw(advert);
    if (advert->client || now < advert->due)
        return;
    advert->due = now + RETRY_AFTER;
    if (!publish(advert))
        withdraw(advert);
}

struct lookup {
    AvahiSimplePoll *poll;
    struct link_address *address;
    bool found;
};

static void on_resolved(AvahiServiceResolver *resolver, AvahiIfIndex interface,
                        AvahiProtocol protocol, AvahiResolverEvent event, const char *name,
                        const char *type, const char *domain, const char *host,
                        const AvahiAddress *address, uint16_t port, AvahiStringList *txt,
                        AvahiLookupResultFlags flags, void *context)
{
    (void)resolver, (void)interface, (void)protocol, (void)name, (void)type, (void)domain;
    (void)host, (void)txt, (void)flags;
    struct lookup *lookup = context;
    lookup->found = event == AVAHI_RESOLVER_FOUND;
    if (lookup->found) {
        avahi_address_snprint(lookup->address->host.chars, sizeof(struct text), address);
        lookup->address->port = port;
    }
    avahi_simple_poll_quit(lookup->poll);
}

static void on_client(AvahiClient *client, AvahiClientState state, void *poll)
{
    (void)client;
    if (state == AVAHI_CLIENT_FAILURE)
        avahi_simple_poll_quit(poll);
}

bool discovery_find(const char *public_id, struct link_address *address, struct error *error)
{
    struct lookup lookup = {.poll = create_poll(), .address = address};
    int cause = AVAHI_OK;
    AvahiClient *client =
        avahi_client_new(avahi_simple_poll_get(lookup.poll), 0, on_client, lookup.poll, &cause);
    if (client) {
        if (avahi_service_resolver_new(client, AVAHI_IF_UNSPEC, AVAHI_PROTO_INET,
                                       service_name(public_id).chars, SERVICE_TYPE, NULL,
                                       AVAHI_PROTO_INET, AVAHI_LOOKUP_NO_TXT, on_resolved, &lookup))
            avahi_simple_poll_loop(lookup.poll);
        avahi_client_free(client);
    }
    avahi_simple_poll_free(lookup.poll);
    if (!client)
        return failure(error, "Avahi: %s", avahi_strerror(cause));
    if (!lookup.found && !discovery_own_address().chars[0])
        return failure(error, "this machine is on no network");
    return lookup.found || failure(error, "check the key, or give the hub's address");
}

// The images have a link-local address too, which a phone that got its own by DHCP cannot reach.
struct text discovery_own_address(void)
{
    struct text text = {0};
    struct ifaddrs *all = NULL;
    getifaddrs(&all);
    for (const struct ifaddrs *each = all; each; each = each->ifa_next)
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING &&
            (!text.chars[0] || strncmp(text.chars, LINK_LOCAL, strlen(LINK_LOCAL)) == 0))
            inet_ntop(AF_INET, &((const struct sockaddr_in *)each->ifa_addr)->sin_addr, text.chars,
                      sizeof text.chars);
    freeifaddrs(all);
    return text;
}
