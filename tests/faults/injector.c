#undef _FORTIFY_SOURCE /* which would define some of these functions in the headers */
#include "faults/injector.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

static atomic_bool is_armed;
static _Atomic fault armed_kind;
static atomic_long calls_left;

void arm_fault(fault kind, long nth)
{
    armed_kind = kind;
    calls_left = nth;
    is_armed = true;
}

bool disarm_fault(void)
{
    is_armed = false;
    return calls_left <= 0;
}

/* ---- Allocating. It comes before dlsym works, so the real functions are called by other names
 * ---- */

#ifdef ARN_SANITIZED
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif
#define UNSANITIZED __attribute__((no_sanitize("address", "undefined")))

void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *memory, size_t size);

UNSANITIZED static bool allocation_fails(void)
{
    if (!is_armed || armed_kind != FAULT_OF_MALLOC || --calls_left != 0)
        return false;
    errno = ENOMEM;
    return true;
}

UNSANITIZED void *malloc(size_t size)
{
    return allocation_fails() ? NULL : REAL(malloc)(size);
}

UNSANITIZED void *calloc(size_t count, size_t size)
{
    return allocation_fails() ? NULL : REAL(calloc)(count, size);
}

UNSANITIZED void *realloc(void *memory, size_t size)
{
    return allocation_fails() ? NULL : REAL(realloc)(memory, size);
}

/* ---- Writing ---- */

#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static bool writing_fails(void)
{
    if (!is_armed || armed_kind == FAULT_OF_MALLOC)
        return false;
    const long left = --calls_left;
    const bool fails = left == 0 || (left < 0 && armed_kind == FAULT_OF_FULL_DISK);
    if (fails)
        errno = ENOSPC;
    return fails;
}

/* A disk that fills up first takes what it has room for. */
ssize_t write(int descriptor, const void *bytes, size_t size)
{
    if (descriptor <= STDERR_FILENO || !writing_fails())
        return NEXT(write)(descriptor, bytes, size);
    const bool is_filling = armed_kind == FAULT_OF_FULL_DISK && calls_left == 0 && size > 1;
    return is_filling ? NEXT(write)(descriptor, bytes, size / 2) : -1;
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t place)
{
    return writing_fails() ? -1 : NEXT(pwrite)(descriptor, bytes, size, place);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t place)
{
    return pwrite(descriptor, bytes, size, place);
}

int open(const char *path, int flags, ...)
{
    if (!(flags & O_CREAT))
        return NEXT(open)(path, flags);
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = va_arg(arguments, mode_t);
    va_end(arguments);
    return writing_fails() ? -1 : NEXT(open)(path, flags, mode);
}

/* A network's file system may report a failure only now. */
int close(int descriptor)
{
    const bool was_written = is_armed && (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY;
    const int result = NEXT(close)(descriptor);
    return was_written && writing_fails() ? -1 : result;
}

/* A stream's own writes cannot be reached, so they are sent to a device that is always full. */
FILE *fopen(const char *path, const char *mode)
{
    if (*mode == 'w' && writing_fails())
        return NULL;
    FILE *file = NEXT(fopen)(path, mode);
    if (file && *mode == 'w' && writing_fails()) {
        const int full = open("/dev/full", O_RDWR);
        dup2(full, fileno(file));
        close(full);
    }
    return file;
}

int mkdir(const char *path, mode_t mode)
{
    return writing_fails() ? -1 : NEXT(mkdir)(path, mode);
}

int rename(const char *from, const char *to)
{
    return writing_fails() ? -1 : NEXT(rename)(from, to);
}

int link(const char *from, const char *to)
{
    return writing_fails() ? -1 : NEXT(link)(from, to);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
