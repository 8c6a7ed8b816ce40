/* The workbench's server, whose routes docs/api.md describes. The served folder is the process's
 * working one, and all paths count from it. */
#ifndef APP_SERVE_SERVER_H
#define APP_SERVE_SERVER_H

#include "arenite/arenite.h"

#include <civetweb.h>
#include <jansson.h>
#include <limits.h>
#include <pthread.h>
#include <sys/types.h>

#define JOBS_FOLDER "arenite-jobs"

enum {
    SECRET_SIZE = 33, /* 128 bits in hexadecimal, and a zero */
    MOST_WAITING = 32,
    MOST_SETTINGS = 64,
    LARGEST_BODY = 65536
};

/* One job runs at a time, since each takes all processors. */
typedef struct queue {
    pthread_mutex_t lock;
    json_t *jobs;    /* by rising id */
    json_t *running; /* one of them, or NULL */
    pid_t child;
    int signals_sent;
    const char *stopped_state; /* that it takes if it ends by them */
    json_int_t last_id;
} queue;

typedef struct server {
    char token[SECRET_SIZE];
    const arn_context *context; /* which is confined to the folder */
    size_t largest_upload;
    queue queue;

    pthread_mutex_t asking; /* held while a child process answers a request */
    json_t *devices;        /* once they have been asked for */
} server;

typedef struct request {
    server *server;
    struct mg_connection *connection;
    const struct mg_request_info *info;
    const char *rest; /* of the path, where the route has a star */
    json_int_t id;    /* where it has a # */
    char problem[PATH_MAX + 256];
} request;

/* Answers, and returns the status. */
typedef int handler(request *asked);

/* ---- guard.c ---- */

bool make_secret(char secret[SECRET_SIZE]);

/* These return 0, or else a status after leaving the problem in the request. */
int check_request(request *asked);
int check_path(request *asked, const char *path);

/* Why a user's path is refused, or NULL. */
const char *path_fault(const arn_context *context, const char *path);

/* ---- reply.c ---- */

/* Leaves the problem, and yields the status. */
int note(request *asked, int status, const char *format, ...) __attribute__((format(printf, 3, 4)));

int send_problem(request *asked, int status);
#define REFUSE(asked, ...) send_problem(asked, note(asked, __VA_ARGS__))

void send_head(const request *asked, int status, const char *type, long long length);
void send_text(const request *asked, int status, const char *type, const char *text, size_t length);

/* Takes the value over. NULL stands for a lack of memory. */
int send_json(request *asked, int status, json_t *value);

/* Call it before the first mg_read(). */
void invite_body(const request *asked);
int read_object(request *asked, json_t **object);

/* ---- routes.c, files.c, examples.c and job_routes.c ---- */

int answer_request(struct mg_connection *connection);

handler list_files, send_file, receive_file, list_examples, copy_example;
handler list_jobs, add_job, show_job, remove_job, cancel_job, resume_job, list_job_files, query_job;

int send_listing(request *asked, const char *folder);

/* A file that appears when it is whole. `descriptor` is -1 after a failure, with errno. */
typedef struct new_file {
    char partial[PATH_MAX + SECRET_SIZE];
    int descriptor;
} new_file;

new_file begin_file(const char *path);
bool write_all(int descriptor, const void *bytes, size_t size);

/* Returns 0 or an errno. */
int finish_file(new_file *file, const char *path, bool is_whole, bool replaces);

/* ---- orders.c ---- */

/* The command line that an order stands for, without the program. On a fault it is NULL, and
 * `problem` says why. */
json_t *words_of_order(const arn_context *context, const json_t *order, char *problem, size_t size);

/* ---- child.c ---- */

/* Runs this program with all its output to `log`. Returns -1 if it cannot. */
pid_t start_child(const json_t *words, int log);

/* The same to the end, or for so many seconds. Returns its exit status, or -1, and its lines. */
int ask_child(const json_t *words, int seconds, json_t **lines);

/* The last lines of a file. */
json_t *read_lines(int descriptor);

/* ---- queue.c. Hold the lock for all but the first ---- */

/* Returns a problem, or NULL. */
const char *open_queue(server *own);

/* Notes the end of the running job, and starts the next if it `goes_on`. */
void tend_queue(server *own, bool goes_on);

void stop_running_job(queue *jobs, const char *state);

typedef struct job_path {
    char text[64];
} job_path;

job_path path_in_job(const json_t *entry, const char *name);
bool job_is(const json_t *entry, const char *state);

/* Returns whether it was saved too. */
bool set_job_state(json_t *entry, const char *state);

#endif
