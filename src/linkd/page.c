// Every answer is made beforehand, so a request costs one write. Browsers ask for the scores again
// about once a second, and each connection is closed after its answer. So an idle phone holds
// nothing here, and the oldest TV's browser can follow.
#include "linkd/page.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <netdb.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "link/featured.h"
#include "types/our_font.h"

enum {
    CONNECTIONS_MAX = 128,
    CONNECTIONS_PER_ADDRESS_MAX = 16,
    IDLE_SECONDS = 5,
    REQUEST_BYTES_MAX = 8 << 10,
    FILE_BYTES_MAX = 1 << 20,
};

static const char POLICY[] = "default-src 'none'; script-src 'self'; style-src 'self'; "
                             "font-src 'self'; img-src 'self' data:; connect-src 'self'";
static const char TEXT_TYPE[] = "text/plain; charset=utf-8", JSON_TYPE[] = "application/json";

// A path that is not absolute starts at the folder of our art.
static const struct {
    const char *url, *path, *type;
} FILES[] = {
    {"/", "web/index.html", "text/html; charset=utf-8"},
    {"/page.css", "web/page.css", "text/css"},
    {"/page.js", "web/page.js", "text/javascript; charset=utf-8"},
    {"/port.png", "web/port.png", "image/png"},
    {"/stars.png", "kit/art/stars.png", "image/png"},
    {"/crown.png", "cabinet/art/crown.png", "image/png"},
    {"/continued.png", "cabinet/art/continued.png", "image/png"},
    {"/font.otf", OUR_FONT, "font/otf"},
};

struct page_server {
    struct MHD_Daemon *daemon;
    struct MHD_Response *files[COUNT_OF(FILES)];
    struct MHD_Response *unchanged, *not_found, *read_only;

    // The main thread's.
    json_t *tables;
    struct text look_version;

    // What the main thread replaces and the server's thread reads.
    pthread_mutex_t lock;
    struct MHD_Response *scores, *look;
    struct text version; // of the scores
};

// Takes over `body`.
static struct MHD_Response *response_create(char *body, size_t size, const char *type, bool lasts)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, body, MHD_RESPMEM_MUST_FREE);
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", lasts ? "max-age=600" : "no-store");
    MHD_add_response_header(response, "Content-Security-Policy", POLICY);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Connection", "close");
    return response;
}

static struct MHD_Response *text_response(const char *text)
{
    return response_create(allocate_text("%s", text), strlen(text), TEXT_TYPE, false);
}

static struct MHD_Response *json_response(const json_t *json)
{
    char *body = json_dumps(json, JSON_COMPACT);
    return response_create(body, strlen(body), JSON_TYPE, false);
}

static struct text version_of(const json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT);
    const struct text version = text_format("%016" PRIx64, hash_text(0, text));
    free(text);
    return version;
}

// A connection that is still sending a response keeps it alive.
static void response_release(struct MHD_Response *response)
{
    if (response)
        MHD_destroy_response(response);
}

static void publish_scores(struct page_server *server)
{
    json_t *scores =
        json_pack("{s:s, s:O}", "look", server->look_version.chars, "tables", server->tables);
    const struct text version = version_of(scores);
    json_object_set_new(scores, "version", json_string(version.chars));
    struct MHD_Response *response = json_response(scores), *old = server->scores;
    json_decref(scores);
    pthread_mutex_lock(&server->lock);
    server->scores = response;
    server->version = version;
    pthread_mutex_unlock(&server->lock);
    response_release(old);
}

static json_t *table_to_json(const struct featured_table *featured)
{
    const struct table_key *key = &featured->board->key;
    const struct shared_table *table = &featured->board->tables[featured->span];
    json_t *rows = json_array();
    for (const struct shared_score *row = table->rows; row < table->rows + table->count; row++)
        json_array_append_new(rows,
                              json_pack("{s:s, s:I, s:b}", "name", row->name, "score",
                                        (json_int_t)row->points, "continued", row->continued));
    return json_pack("{s:s, s:s, s:s, s:b, s:s, s:o}", "game", key->game, "level", key->level,
                     "rules", key->rules, "twin", featured->has_twin, "span",
                     featured->span == SPAN_TODAY ? "today" : "all-time", "rows", rows);
}

void page_server_show(struct page_server *server, const struct shared_boards *boards)
{
    struct featured_tables featured;
    featured_tables_choose(boards, &featured);
    json_array_clear(server->tables);
    for (int i = 0; i < featured.count; i++)
        json_array_append_new(server->tables, table_to_json(&featured.items[i]));
    publish_scores(server);
}

void page_server_set_look(struct page_server *server, const json_t *look)
{
    struct MHD_Response *response = json_response(look), *old = server->look;
    pthread_mutex_lock(&server->lock);
    server->look = response;
    pthread_mutex_unlock(&server->lock);
    response_release(old);
    server->look_version = version_of(look);
    publish_scores(server);
}

static enum MHD_Result queue_answer(const struct page_server *server,
                                    struct MHD_Connection *connection, const char *url)
{
    const char *known = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "have");
    if (text_equal(url, "/scores.json") && known && text_equal(known, server->version.chars))
        return MHD_queue_response(connection, MHD_HTTP_NO_CONTENT, server->unchanged);
    if (text_equal(url, "/scores.json"))
        return MHD_queue_response(connection, MHD_HTTP_OK, server->scores);
    if (text_equal(url, "/look.json"))
        return MHD_queue_response(connection, MHD_HTTP_OK, server->look);
    for (int i = 0; i < COUNT_OF(FILES); i++)
        if (text_equal(url, FILES[i].url))
            return MHD_queue_response(connection, MHD_HTTP_OK, server->files[i]);
    return MHD_queue_response(connection, MHD_HTTP_NOT_FOUND, server->not_found);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *http_version, const char *upload,
                                  size_t *upload_size, // NOLINT(readability-non-const-parameter)
                                  void **request)
{
    (void)http_version, (void)upload, (void)upload_size, (void)request;
    struct page_server *server = context;
    if (!text_equal(method, "GET") && !text_equal(method, "HEAD"))
        return MHD_queue_response(connection, MHD_HTTP_METHOD_NOT_ALLOWED, server->read_only);
    pthread_mutex_lock(&server->lock);
    const enum MHD_Result result = queue_answer(server, connection, url);
    pthread_mutex_unlock(&server->lock);
    return result;
}

static bool read_files(struct page_server *server, const char *share, struct error *error)
{
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        const char *name = FILES[i].path;
        const struct path path =
            *name == '/' ? path_format("%s", name) : path_format("%s/%s", share, name);
        size_t size = 0;
        char *body = file_read(path.chars, FILE_BYTES_MAX, &size, error);
        if (!body)
            return false;
        server->files[i] = response_create(body, size, FILES[i].type, true);
    }
    return true;
}

// Returns a listening socket, or -1. Phones are given an IPv4 address, so "all" means those.
static int listen_on(const char *address, int port, struct error *error)
{
    const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(*address ? address : "0.0.0.0", text_format("%d", port).chars, &hints,
                    &found)) {
        error_set(error, "the page cannot listen on \"%s\", which is no IP address", address);
        return -1;
    }
    int fd = socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) ||
        bind(fd, found->ai_addr, found->ai_addrlen) || listen(fd, SOMAXCONN)) {
        error_set(error, "the page cannot listen on port %d: %m", port);
        if (fd >= 0)
            close(fd);
        fd = -1;
    }
    freeaddrinfo(found);
    return fd;
}

static bool start(struct page_server *server, const char *address, int port, struct error *error)
{
    const int fd = listen_on(address, port, error);
    if (fd < 0)
        return false;
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTIONS_MAX,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)CONNECTIONS_PER_ADDRESS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)REQUEST_BYTES_MAX, MHD_OPTION_END);
    return server->daemon || failure(error, "the page's server could not start");
}

struct page_server *page_server_create(const char *share, const char *address, int port,
                                       struct error *error)
{
    struct page_server *server = allocate(1, sizeof *server);
    pthread_mutex_init(&server->lock, NULL);
    server->unchanged = text_response("");
    server->not_found = text_response("There is no such page.\n");
    server->read_only = text_response("This page can only be read.\n");
    MHD_add_response_header(server->read_only, "Allow", "GET, HEAD");
    server->tables = json_array();
    json_t *plain = json_object();
    page_server_set_look(server, plain);
    json_decref(plain);
    if (read_files(server, share, error) && start(server, address, port, error))
        return server;
    page_server_destroy(server);
    return NULL;
}

void page_server_destroy(struct page_server *server)
{
    if (!server)
        return;
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    struct MHD_Response *const others[] = {server->unchanged, server->not_found, server->read_only,
                                           server->scores, server->look};
    for (int i = 0; i < COUNT_OF(others); i++)
        response_release(others[i]);
    for (int i = 0; i < COUNT_OF(FILES); i++)
        response_release(server->files[i]);
    json_decref(server->tables);
    pthread_mutex_destroy(&server->lock);
    free(server);
}
