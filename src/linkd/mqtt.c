#include "linkd/mqtt.h"

#include <errno.h>
#include <mosquitto.h>
#include <mqtt_protocol.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"
#include "link/address.h"
#include "link/secrets.h"
#include "linkd/broker.h"
#include "linkd/discovery.h"

#define FIRST_RETRY (250 * MILLISECOND)
#define LONGEST_RETRY (4 * SECOND)
#define HANDSHAKE_LIMIT (10 * SECOND)
#define SIGNATURE_PROPERTY "signature"
#define WILL "{\"online\":false}"

enum { KEEPALIVE_SECONDS = 10, CLIENT_ID_DIGITS = 12 };

// Finding the hub, resolving its name and connecting all block, so they get a thread, which has the
// handle to itself until it is done.
struct attempt {
    pthread_t thread;
    struct mosquitto *handle;
    struct link_address address;
    struct text public_id;
    uint32_t packet_bytes_max;
    struct mqtt_status failure; // its state is LINK_OFF if the socket has connected
    atomic_bool done;
};

struct mqtt {
    struct mqtt_options options;
    struct link_address address;
    struct text client_id;
    struct attempt *attempt;
    struct mosquitto *handle; // from a connected socket on
    bool up;
    int refusal; // the broker's reason code
    struct mqtt_status status;
    nanos now, due, retry; // `due` is the time of the next attempt, or the end of the handshake
};

struct mqtt *mqtt_create(const struct mqtt_options *options)
{
    struct mqtt *mqtt = allocate(1, sizeof *mqtt);
    const struct link_config *config = options->config;
    mqtt->options = *options;
    link_address_parse(&mqtt->address, config->address.chars, &(struct error){0});
    if (broker_is_ours(config)) {
        mqtt->address.host =
            text_format("%s", config->listen.chars[0] ? config->listen.chars : "127.0.0.1");
        mqtt->address.port = link_config_port(config);
    }
    mqtt->client_id = text_format("flapcade-%s", link_random_id(CLIENT_ID_DIGITS).chars);
    mqtt->status.state = LINK_STARTING;
    mqtt->retry = FIRST_RETRY;
    return mqtt;
}

void mqtt_destroy(struct mqtt *mqtt)
{
    // An attempt can take minutes to fail, so it is left to end with the process.
    if (mqtt->attempt)
        pthread_detach(mqtt->attempt->thread);
    mosquitto_destroy(mqtt->handle);
    free(mqtt);
}

static struct text full_topic(const struct mqtt *mqtt, const char *topic)
{
    return text_format("%s/%s", mqtt->address.prefix.chars, topic);
}

static mosquitto_property *sign(const struct mqtt *mqtt, const char *topic, const char *payload)
{
    mosquitto_property *properties = NULL;
    mosquitto_property_add_string_pair(
        &properties, MQTT_PROP_USER_PROPERTY, SIGNATURE_PROPERTY,
        link_signature(mqtt->options.config->key, topic, payload, strlen(payload)).chars);
    return properties;
}

static bool is_signed(const struct mqtt *mqtt, const struct mqtt_message *message,
                      const mosquitto_property *properties)
{
    char *name = NULL, *value = NULL;
    mosquitto_property_read_string_pair(properties, MQTT_PROP_USER_PROPERTY, &name, &value, false);
    const struct text expected =
        link_signature(mqtt->options.config->key, message->topic, message->payload, message->size);
    const size_t length = strlen(expected.chars);
    const bool good =
        value && strlen(value) == length && sodium_memcmp(value, expected.chars, length) == 0;
    free(name);
    free(value);
    return good;
}

static void on_message(struct mosquitto *handle, void *context, const struct mosquitto_message *raw,
                       const mosquitto_property *properties)
{
    (void)handle;
    const struct mqtt *mqtt = context;
    const struct text prefix = full_topic(mqtt, "");
    const size_t length = strlen(prefix.chars);
    if (raw->payloadlen <= 0 || (uint32_t)raw->payloadlen > mqtt->options.packet_bytes_max ||
        strncmp(raw->topic, prefix.chars, length) != 0)
        return;
    const struct mqtt_message message = {raw->topic + length, raw->payload, (size_t)raw->payloadlen,
                                         raw->retain};
    if (is_signed(mqtt, &message, properties))
        mqtt->options.received(mqtt->options.context, &message);
}

static void on_connect(struct mosquitto *handle, void *context, int reason)
{
    (void)handle;
    struct mqtt *mqtt = context;
    mqtt->refusal = reason;
    if (reason != MQTT_RC_SUCCESS)
        return;
    mqtt->up = true;
    mqtt->retry = FIRST_RETRY;
    mqtt->status.state = LINK_UP;
    mqtt->status.detail = (struct text){0};
    mqtt->options.connected(mqtt->options.context);
}

static struct mosquitto *create_handle(struct mqtt *mqtt)
{
    const struct link_address *address = &mqtt->address;
    struct mosquitto *handle = mosquitto_new(mqtt->client_id.chars, true, mqtt);
    if (!handle)
        abort();
    mosquitto_int_option(handle, MOSQ_OPT_PROTOCOL_VERSION, MQTT_PROTOCOL_V5);
    mosquitto_int_option(handle, MOSQ_OPT_TCP_NODELAY, true);
    mosquitto_connect_callback_set(handle, on_connect);
    mosquitto_message_v5_callback_set(handle, on_message);
    mosquitto_will_set_v5(handle, full_topic(mqtt, mqtt->options.will_topic).chars, strlen(WILL),
                          WILL, 0, true, sign(mqtt, mqtt->options.will_topic, WILL));
    if (address->user.chars[0])
        mosquitto_username_pw_set(handle, address->user.chars, address->password.chars);
    // If either of these failed, the connection would be made in the clear.
    if ((address->transport == TRANSPORT_HUB &&
         mosquitto_tls_psk_set(handle, mqtt->options.secret, mqtt->options.identity,
                               BROKER_CIPHERS)) ||
        (address->transport == TRANSPORT_TLS &&
         mosquitto_tls_set(handle, NULL, "/etc/ssl/certs", NULL, NULL, NULL)))
        abort();
    return handle;
}

static struct mqtt_status failure_of(int result, const struct link_address *address)
{
    const bool refused = result == MOSQ_ERR_TLS || (result == MOSQ_ERR_ERRNO && errno == EPROTO);
    const char *cause = !refused                              ? mosquitto_strerror(result)
                        : address->transport == TRANSPORT_HUB ? "the hub has another key"
                                                              : "its certificate is not trusted";
    return (struct mqtt_status){refused ? LINK_REFUSED : LINK_UNREACHABLE,
                                text_format("%s: %s", address->host.chars, cause), address->host};
}

static void *run_attempt(void *context)
{
    struct attempt *attempt = context;
    struct link_address *address = &attempt->address;
    struct error error;
    if (address->host.chars[0] || discovery_find(attempt->public_id.chars, address, &error)) {
        mosquitto_property *properties = NULL;
        mosquitto_property_add_int32(&properties, MQTT_PROP_MAXIMUM_PACKET_SIZE,
                                     attempt->packet_bytes_max);
        const int result =
            mosquitto_connect_bind_v5(attempt->handle, address->host.chars, address->port,
                                      KEEPALIVE_SECONDS, NULL, properties);
        if (result != MOSQ_ERR_SUCCESS)
            attempt->failure = failure_of(result, address);
        mosquitto_property_free_all(&properties);
    } else {
        attempt->failure = (struct mqtt_status){.state = LINK_SEARCHING,
                                                .detail = text_format("%s", error.message)};
    }
    attempt->done = true;
    return NULL;
}

static void start_attempt(struct mqtt *mqtt)
{
    struct attempt *attempt = mqtt->attempt = allocate(1, sizeof *attempt);
    attempt->handle = create_handle(mqtt);
    attempt->address = mqtt->address;
    attempt->public_id = link_public_id(mqtt->options.config->key);
    attempt->packet_bytes_max = mqtt->options.packet_bytes_max;
    attempt->thread = thread_start("connect", run_attempt, attempt);
}

// The wait is partly random, so that the cabinets of a hub that restarts do not all come at once.
static void give_up(struct mqtt *mqtt, struct mqtt_status status)
{
    mosquitto_destroy(mqtt->handle);
    mqtt->handle = NULL;
    mqtt->up = false;
    mqtt->refusal = 0;
    mqtt->status = status;
    mqtt->due = mqtt->now + mqtt->retry / 2 + mqtt->retry / 2 * randombytes_uniform(100) / 100;
    mqtt->retry = MIN(2 * mqtt->retry, LONGEST_RETRY);
}

static void end_attempt(struct mqtt *mqtt)
{
    struct attempt *attempt = mqtt->attempt;
    pthread_join(attempt->thread, NULL);
    mqtt->attempt = NULL;
    mqtt->handle = attempt->handle;
    mqtt->status.host = attempt->address.host;
    mqtt->due = mqtt->now + HANDSHAKE_LIMIT;
    if (attempt->failure.state != LINK_OFF)
        give_up(mqtt, attempt->failure);
    free(attempt);
}

static void check(struct mqtt *mqtt, int result)
{
    if (result == MOSQ_ERR_SUCCESS && mosquitto_socket(mqtt->handle) >= 0)
        return;
    struct link_address address = mqtt->address;
    address.host = mqtt->status.host;
    // Once it has been up, an error of TLS says only that the connection broke.
    struct mqtt_status status =
        failure_of(mqtt->up || !result ? MOSQ_ERR_CONN_LOST : result, &address);
    if (mqtt->refusal) {
        status.state = LINK_REFUSED;
        status.detail =
            text_format("%s: %s", address.host.chars, mosquitto_reason_string(mqtt->refusal));
    }
    give_up(mqtt, status);
}

struct pollfd mqtt_pollfd(const struct mqtt *mqtt)
{
    if (!mqtt->handle)
        return (struct pollfd){.fd = -1};
    return (struct pollfd){.fd = mosquitto_socket(mqtt->handle),
                           .events =
                               mosquitto_want_write(mqtt->handle) ? POLLIN | POLLOUT : POLLIN};
}

void mqtt_serve(struct mqtt *mqtt, short events)
{
    if (mqtt->handle && events & ~POLLOUT)
        check(mqtt, mosquitto_loop_read(mqtt->handle, 1));
    if (mqtt->handle && events && mosquitto_want_write(mqtt->handle))
        check(mqtt, mosquitto_loop_write(mqtt->handle, 1));
}

void mqtt_tick(struct mqtt *mqtt, nanos now)
{
    mqtt->now = now;
    if (mqtt->attempt) {
        if (mqtt->attempt->done)
            end_attempt(mqtt);
    } else if (!mqtt->handle) {
        if (now >= mqtt->due)
            start_attempt(mqtt);
    } else if (mqtt->up) {
        check(mqtt, mosquitto_loop_misc(mqtt->handle));
    } else if (now >= mqtt->due) {
        errno = ETIMEDOUT;
        check(mqtt, MOSQ_ERR_ERRNO);
    }
}

void mqtt_reconnect(struct mqtt *mqtt)
{
    if (!mqtt->up)
        return;
    mosquitto_disconnect(mqtt->handle);
    give_up(mqtt, (struct mqtt_status){.state = LINK_STARTING});
}

const struct mqtt_status *mqtt_status(const struct mqtt *mqtt)
{
    return &mqtt->status;
}

bool mqtt_can_publish(const struct mqtt *mqtt)
{
    return mqtt->up && !mosquitto_want_write(mqtt->handle);
}

void mqtt_subscribe(struct mqtt *mqtt, const char *topic, bool with_retained)
{
    const int options =
        MQTT_SUB_OPT_NO_LOCAL | (with_retained ? 0 : MQTT_SUB_OPT_SEND_RETAIN_NEVER);
    mosquitto_subscribe_v5(mqtt->handle, NULL, full_topic(mqtt, topic).chars, 0, options, NULL);
}

void mqtt_publish_text(struct mqtt *mqtt, const char *topic, const char *payload)
{
    if (!mqtt->up)
        return;
    mosquitto_property *properties = sign(mqtt, topic, payload);
    mosquitto_publish_v5(mqtt->handle, NULL, full_topic(mqtt, topic).chars, (int)strlen(payload),
                         payload, 0, true, properties);
    mosquitto_property_free_all(&properties);
}

void mqtt_publish(struct mqtt *mqtt, const char *topic, json_t *message)
{
    char *payload = message ? json_dumps(message, JSON_COMPACT) : NULL;
    mqtt_publish_text(mqtt, topic, payload ? payload : "");
    free(payload);
    json_decref(message);
}
