/* Shared libraries that are loaded at run time, so that the program starts without them. */
#ifndef ARN_BACKEND_LIBRARY_H
#define ARN_BACKEND_LIBRARY_H

#include "core/context.h"

/* A function's name in the library, and the place of its pointer in a struct of such pointers. */
typedef struct arn_symbol {
    const char *name;
    size_t offset;
} arn_symbol;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define ARN_FUNCTION_POINTER(type, name, ...) type (*name)(__VA_ARGS__);

/* Fills in `functions`, or fails with ARN_UNAVAILABLE. Close the library in either case. */
arn_status arn_library_open(arn_context *context, const char *file, const arn_symbol *symbols,
                            int count, void *functions, void **library);

/* Accepts NULL. */
void arn_library_close(void *library);

#endif
