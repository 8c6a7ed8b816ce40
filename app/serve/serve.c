/* Starting and ending the server. Its main thread tends the queue, and others answer requests. */
#include "../job.h"
#include "server.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    USUAL_PORT = 8421,
    POLL_NANOSECONDS = 50000000,
    LARGE_BLOCK = 1 << 17
};

static const size_t USUAL_UPLOAD = 2000000000;

static int drop_message(const struct mg_connection *connection, const char *message)
{
    (void)connection, (void)message;
    return 1;
}

/* Without a document root, civetweb serves no file and runs no script by itself. */
static struct mg_context *listen_at(server *own, int port)
{
    const struct mg_callbacks callbacks = {.begin_request = answer_request,
                                           .log_message = drop_message};
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", port);
    const char *options[] = {"listening_ports",   address, "num_threads", "32", "tcp_nodelay", "1",
                             "linger_timeout_ms", "2000",  NULL};
    return mg_start(&callbacks, own, options);
}

/* At a signal, the running job is given time for its checkpoint. A second one cuts that short. */
static void tend_until_signalled(server *own, const sigset_t *signals)
{
    queue *jobs = &own->queue;
    for (bool goes_on = true, is_busy = false; goes_on || is_busy;) {
        const int number = sigtimedwait(signals, NULL, &(struct timespec){0, POLL_NANOSECONDS});
        const bool must_stop = number > 0 && number != SIGCHLD;
        goes_on &= !must_stop;
        pthread_mutex_lock(&jobs->lock);
        tend_queue(own, goes_on);
        if (must_stop && jobs->running)
            stop_running_job(jobs, "interrupted");
        is_busy = jobs->running != NULL;
        pthread_mutex_unlock(&jobs->lock);
    }
}

static arn_status serve(job *work, server *own)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);

    const int asked = work->asked->port;
    struct mg_context *listener = listen_at(own, asked < 0 ? USUAL_PORT : asked);
    if (!listener && asked < 0)
        listener = listen_at(own, 0);
    if (!listener)
        return JOB_FAIL(work, ARN_UNAVAILABLE,
                        "cannot listen on port %d; choose another with --port", asked);
    struct mg_server_port taken = {0};
    mg_get_server_ports(listener, 1, &taken);
    console_say(work->screen, "The workbench is ready. Open this address, and end it with Ctrl-C:");
    printf("http://127.0.0.1:%d/?token=%s\n", taken.port, own->token);
    tend_until_signalled(own, &signals);
    mg_stop(listener);
    return ARN_OK;
}

const bool HAS_WORKBENCH = true;

arn_status serve_folder(job *work)
{
    const char *folder = work->asked->input ? work->asked->input : ".";
    server own = {.context = work->context,
                  .largest_upload =
                      work->asked->largest_upload ? work->asked->largest_upload : USUAL_UPLOAD,
                  .queue.lock = PTHREAD_MUTEX_INITIALIZER,
                  .asking = PTHREAD_MUTEX_INITIALIZER};
    if (chdir(folder) != 0)
        return JOB_FAIL(work, ARN_BAD_INPUT, "%s: cannot serve it: %s", folder, strerror(errno));
    if (arn_context_confine(work->context, ".") != ARN_OK || !make_secret(own.token))
        return JOB_FAIL(work, ARN_UNAVAILABLE, "%s: cannot guard it: %s", folder, strerror(errno));

    /* Otherwise each thread keeps as much memory as its largest answer took. */
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    const char *problem = open_queue(&own);
    mg_init_library(0);
    const arn_status status =
        problem ? JOB_FAIL(work, ARN_UNAVAILABLE, "%s: %s", folder, problem) : serve(work, &own);
    mg_exit_library();
    json_decref(own.queue.jobs);
    json_decref(own.devices);
    return status;
}
