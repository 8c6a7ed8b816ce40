#include "console.h"

#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

enum {
    BAR_WIDTH = 24,
    USUAL_COLUMNS = 80
};

static const double REDRAW_SECONDS = 0.1;
static const char CLEAR_LINE[] = "\r\033[K";

static double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void console_start(console *screen, bool quiet)
{
    /* Only for telling printable characters from others: numbers stay in the C locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    const char *terminal = getenv("TERM");
    *screen = (console){
        .quiet = quiet,
        .is_terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
        .start_seconds = clock_seconds(),
        .progress_file = -1,
    };
}

double console_seconds(const console *screen)
{
    return clock_seconds() - screen->start_seconds;
}

static void put_visibly(FILE *stream, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        wchar_t character;
        mbstate_t state = {0};
        const size_t size = mbrtowc(&character, text, (size_t)(end - text), &state);
        if (size >= 1 && size <= MB_LEN_MAX && iswprint((wint_t)character)) {
            fwrite(text, 1, size, stream);
            text += size;
        } else {
            fprintf(stream, "\\x%02x", (unsigned char)*text++);
        }
    }
}

static void clear_bar(console *screen)
{
    if (!screen->shows_bar)
        return;
    fputs(CLEAR_LINE, stderr);
    fflush(stderr);
    screen->shows_bar = false;
}

static void put_line(console *screen, FILE *stream, const char *prefix, const char *text,
                     size_t length)
{
    clear_bar(screen);
    fputs(prefix, stream);
    put_visibly(stream, text, length);
    fputc('\n', stream);
}

void console_say(console *screen, const char *format, ...)
{
    if (screen->quiet)
        return;
    char line[2 * PATH_MAX];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    put_line(screen, screen->keeps_stdout_clear ? stderr : stdout, "", line, strlen(line));
}

void console_complain(console *screen, const char *prefix, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        put_line(screen, stderr, prefix, text, length);
        text += length + (text[length] == '\n');
    }
}

static void show_message(void *user, arn_log_level level, const char *text)
{
    if (level == ARN_LOG_WARNING)
        put_line(user, stderr, "warning: ", text, strlen(text));
    else
        console_say(user, "%s", text);
}

/* Such as "42%  day 1512 of 3600, 1 min 05 s left", if the rest goes as fast as what is done. */
static void describe_progress(char *line, size_t size, double done, double seconds,
                              const char *text)
{
    const long left = done >= 0.01 ? lround(seconds * (1 - done) / done) : 0;
    char estimate[64] = "";
    if (left >= 60)
        snprintf(estimate, sizeof estimate, ", %ld min %02ld s left", left / 60, left % 60);
    else if (left > 0)
        snprintf(estimate, sizeof estimate, ", %ld s left", left);
    snprintf(line, size, "%3d%%  %s%s", (int)(100 * done), text, estimate);
}

/* A line that wrapped could not be cleared again, so it is cut at the terminal's edge. */
static void draw_bar(console *screen, double done, const char *words)
{
    char line[512] = "[";
    for (int place = 0; place < BAR_WIDTH; place++)
        line[1 + place] = place < done * BAR_WIDTH ? '#' : '.';
    snprintf(line + 1 + BAR_WIDTH, sizeof line - 1 - BAR_WIDTH, "] %s", words);

    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    const size_t columns = window.ws_col > 0 ? window.ws_col : USUAL_COLUMNS;
    fputs(CLEAR_LINE, stderr);
    put_visibly(stderr, line, strnlen(line, columns - 1));
    fflush(stderr);
    screen->shows_bar = true;
}

bool console_open_progress_file(console *screen, const char *path)
{
    screen->progress_file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return screen->progress_file >= 0;
}

/* Every line is as long, so that it covers the last. A failure costs only the progress. */
static void write_progress(void *user, double done, const char *text)
{
    console *screen = user;
    const double seconds = console_seconds(screen);
    if (screen->shown_seconds > 0 && seconds - screen->shown_seconds < REDRAW_SECONDS)
        return;
    char words[200], line[256];
    done = fmin(fmax(done, 0), 1);
    describe_progress(words, sizeof words, done, seconds, text);
    const int length = snprintf(line, sizeof line, "%.4f %-200s\n", done, words);
    if (pwrite(screen->progress_file, line, length, 0) == length)
        screen->shown_seconds = seconds;
}

static void show_progress(void *user, double done, const char *text)
{
    console *screen = user;
    done = fmin(fmax(done, 0), 1);
    const double seconds = console_seconds(screen);
    const int tenths = (int)(10 * done);
    const bool is_due = screen->is_terminal
                            ? !screen->shows_bar || seconds - screen->shown_seconds > REDRAW_SECONDS
                            : tenths > screen->shown_tenths;
    if (!is_due)
        return;
    screen->shown_seconds = seconds;
    screen->shown_tenths = tenths;

    char words[256];
    describe_progress(words, sizeof words, done, seconds, text);
    if (screen->is_terminal)
        draw_bar(screen, done, words);
    else
        put_line(screen, stderr, "", words, strlen(words));
}

void console_attach(console *screen, arn_context *context)
{
    arn_context_set_logger(context, show_message, screen);
    if (screen->progress_file >= 0)
        arn_context_set_progress(context, write_progress, screen);
    else if (!screen->quiet)
        arn_context_set_progress(context, show_progress, screen);
}

bool console_finish(console *screen)
{
    clear_bar(screen);
    return fflush(stdout) == 0 && !ferror(stdout);
}
