/* From a request to what answers it. */
#include "server.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHECK_SECONDS = 120
};

static void send_page_text(void *asked, const char *text, size_t length)
{
    send_text(asked, 200, "text/html; charset=utf-8", text, length);
}

static int send_page(request *asked)
{
    char nonce[SECRET_SIZE];
    arn_context *context = arn_context_create();
    const bool is_sent = context && make_secret(nonce) &&
                         arn_view_workbench(context, nonce, send_page_text, asked) == ARN_OK;
    arn_context_destroy(context);
    return is_sent ? 200 : send_json(asked, 500, NULL);
}

/* A child process looks for them, so that no driver is loaded into the server. */
static json_t *find_devices(void)
{
    json_t *words = json_pack("[s]", "info"), *lines, *devices = json_array();
    ask_child(words, CHECK_SECONDS, &lines);
    for (size_t n = 0; n < json_array_size(lines); n++) {
        const char *line = json_string_value(json_array_get(lines, n));
        char kind[16], index[16];
        int length = 0;
        if (sscanf(line, "%15[a-z] %15[0-9]: %n", kind, index, &length) == 2 && length > 0)
            json_array_append_new(
                devices, json_pack("{ss++ss}", "device", kind, ":", index, "name", line + length));
    }
    json_decref(words);
    json_decref(lines);
    return devices;
}

static int describe_server(request *asked)
{
    server *own = asked->server;
    pthread_mutex_lock(&own->asking);
    if (!own->devices)
        own->devices = find_devices();
    json_t *devices = json_deep_copy(own->devices);
    pthread_mutex_unlock(&own->asking);
    char folder[PATH_MAX];
    return send_json(asked, 200,
                     json_pack("{ss si ss so? so s{sI si}}", "version", arn_version(), "api", 1,
                               "jobs_folder", JOBS_FOLDER, "folder",
                               getcwd(folder, sizeof folder) ? json_string(folder) : NULL,
                               "devices", devices, "limits", "upload_bytes",
                               (json_int_t)own->largest_upload, "waiting_jobs", MOST_WAITING));
}

static int check_deck_file(request *asked)
{
    int status = check_path(asked, asked->rest);
    if (status != 0)
        return send_problem(asked, status);
    json_t *words = json_pack("[ssss]", "check", "--confine=.", "--", asked->rest), *lines;
    pthread_mutex_lock(&asked->server->asking);
    status = ask_child(words, CHECK_SECONDS, &lines);
    pthread_mutex_unlock(&asked->server->asking);
    json_decref(words);
    if (status < 0)
        json_array_append_new(lines, json_string("The check failed, or took too long."));
    return send_json(asked, 200, json_pack("{sbso}", "is_sound", status == 0, "messages", lines));
}

#define API "/api/v1/"

static const struct {
    const char *method, *pattern;
    handler *answer;
} ROUTES[] = {
    {"GET", "/", send_page},
    {"GET", API "server", describe_server},
    {"GET", API "examples", list_examples},
    {"POST", API "examples/*", copy_example},
    {"GET", API "files", list_files},
    {"GET", API "files/*", send_file},
    {"PUT", API "files/*", receive_file},
    {"GET", API "check/*", check_deck_file},
    {"GET", API "jobs", list_jobs},
    {"POST", API "jobs", add_job},
    {"GET", API "jobs/#", show_job},
    {"DELETE", API "jobs/#", remove_job},
    {"POST", API "jobs/#/cancel", cancel_job},
    {"POST", API "jobs/#/resume", resume_job},
    {"GET", API "jobs/#/files", list_job_files},
    {"GET", API "jobs/#/results/*", query_job},
};

static bool fits(request *asked, const char *pattern, const char *path)
{
    for (; *pattern && *pattern != '*'; pattern++) {
        if (*pattern == '#' && isdigit((unsigned char)*path)) {
            char *end;
            asked->id = strtoll(path, &end, 10);
            path = end;
        } else if (*pattern == '#' || *path++ != *pattern) {
            return false;
        }
    }
    asked->rest = path;
    return *pattern == '*' || !*path;
}

/* The raw path is decoded, but still has any dots, which are refused and not tidied away. */
static int route(struct mg_connection *connection)
{
    const struct mg_request_info *info = mg_get_request_info(connection);
    request asked = {.server = info->user_data, .connection = connection, .info = info};
    const int status = check_request(&asked);
    if (status != 0)
        return send_problem(&asked, status);
    bool is_known = false;
    for (size_t n = 0; info->local_uri_raw && n < sizeof ROUTES / sizeof *ROUTES; n++) {
        if (!fits(&asked, ROUTES[n].pattern, info->local_uri_raw))
            continue;
        if (strcmp(ROUTES[n].method, info->request_method) == 0)
            return ROUTES[n].answer(&asked);
        is_known = true;
    }
    return is_known ? REFUSE(&asked, 405, "the route takes another method")
                    : REFUSE(&asked, 404, "there is no such route");
}

static void *route_on_thread(void *connection)
{
    route(connection);
    return NULL;
}

/* civetweb's threads have stacks of 100 kB, which is too little for the library and for HDF5. */
int answer_request(struct mg_connection *connection)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, route_on_thread, connection) == 0)
        pthread_join(thread, NULL);
    else
        mg_send_http_error(connection, 503, "out of threads");
    return 1; /* it has been answered */
}
