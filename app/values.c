#include "values.h"

#include "arguments.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *read_switch(const char *text, void *member)
{
    (void)text;
    *(bool *)member = true;
    return NULL;
}

const char *read_path(const char *text, void *member)
{
    *(const char **)member = text;
    return *text ? NULL : "a path";
}

/* Returns -1 for anything but digits that an int can hold. */
static int scan_whole(const char *text)
{
    errno = 0;
    const long number = strtol(text, NULL, 10);
    const bool is_whole = *text && !text[strspn(text, "0123456789")];
    return is_whole && !errno && number <= INT_MAX ? (int)number : -1;
}

const char *read_count(const char *text, void *member)
{
    *(int *)member = scan_whole(text);
    return *(int *)member > 0 ? NULL : "a whole number above zero";
}

const char *read_port(const char *text, void *member)
{
    *(int *)member = scan_whole(text);
    return *(int *)member >= 0 && *(int *)member <= 65535 ? NULL : "a number from 0 to 65535";
}

const char *read_seed(const char *text, void *member)
{
    arn_match_options *options = member;
    options->seed = scan_whole(text);
    options->has_seed = true;
    return options->seed >= 0 ? NULL : "a whole number";
}

const char *read_setting(const char *text, void *member)
{
    text_list *list = member;
    if (list->count == MOST_TEXTS)
        return "fewer of these, and the rest in a file";
    list->items[list->count++] = text;
    return strchr(text, '=') ? NULL : "KEY=VALUE";
}

/* Reads a decimal number above zero, and returns where it ends, or NULL. */
static const char *scan_positive(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    const bool is_decimal = end == text + strspn(text, "0123456789+-.eE");
    return is_decimal && isnormal(*value) && *value > 0 ? end : NULL;
}

const char *read_positive(const char *text, void *member)
{
    const char *end = scan_positive(text, member);
    return end && !*end ? NULL : "a number above zero";
}

const char *read_triple(const char *text, void *member)
{
    for (int axis = 0; axis < 3; axis++) {
        const char *end = scan_positive(text, (double *)member + axis);
        if (!end || *end != (axis < 2 ? ',' : '\0'))
            return "three numbers above zero, such as 8,8,2";
        text = end + 1;
    }
    return NULL;
}

const char *read_grid(const char *text, void *member)
{
    double sizes[3];
    bool is_whole = !read_triple(text, sizes);
    for (int axis = 0; is_whole && axis < 3; axis++) {
        is_whole = sizes[axis] <= INT_MAX && sizes[axis] == floor(sizes[axis]);
        ((int *)member)[axis] = is_whole ? (int)sizes[axis] : 0;
    }
    return is_whole ? NULL : "three whole numbers above zero, such as 60,220,85";
}

const char *read_bytes(const char *text, void *member)
{
    static const char *const UNITS[][2] = {
        {"", "B"}, {"K", "KB"}, {"M", "MB"}, {"G", "GB"}, {"T", "TB"}};
    double bytes;
    const char *unit = scan_positive(text, &bytes);
    for (size_t power = 0; unit && power < sizeof UNITS / sizeof UNITS[0]; power++) {
        const bool is_unit =
            strcasecmp(unit, UNITS[power][0]) == 0 || strcasecmp(unit, UNITS[power][1]) == 0;
        if (is_unit && bytes >= 1 && bytes < (double)PTRDIFF_MAX) {
            *(size_t *)member = (size_t)bytes;
            return NULL;
        }
        bytes *= 1000;
    }
    return "a size such as 500M or 2G";
}

/* Gives the name of each value of an enum, and NULL beyond the last. All the library's enums count
 * from zero, so they are unsigned to the compiler. */
typedef const char *name_function(unsigned value);

static const char *read_choice(const char *text, name_function *name_of, unsigned *choice)
{
    static char names[256];
    names[0] = '\0';
    for (*choice = 0; name_of(*choice); ++*choice) {
        if (strcasecmp(text, name_of(*choice)) == 0)
            return NULL;
        const char *joint = *choice == 0 ? "" : name_of(*choice + 1) ? ", " : " or ";
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", joint, name_of(*choice));
    }
    return names;
}

static unsigned count_krylov_methods(void)
{
    unsigned count = 0;
    while (arn_method_name(count))
        count++;
    return count;
}

static const char *name_of_any_method(unsigned value)
{
    return arn_method_name(value) ? arn_method_name(value)
                                  : arn_wz_method_name(value - count_krylov_methods());
}

const char *read_method(const char *text, void *member)
{
    arguments *asked = member;
    unsigned choice;
    const char *expected = read_choice(text, name_of_any_method, &choice);
    asked->uses_wz = choice >= count_krylov_methods();
    if (asked->uses_wz)
        asked->wz_method = choice - count_krylov_methods();
    else
        asked->solver.method = choice;
    return expected;
}

static const char *name_after_default(unsigned value)
{
    return arn_match_method_name(ARN_MATCH_DEFAULT + 1 + value);
}

const char *read_match_method(const char *text, void *member)
{
    unsigned choice;
    const char *expected = read_choice(text, name_after_default, &choice);
    *(arn_match_method *)member = ARN_MATCH_DEFAULT + 1 + choice;
    return expected;
}

const char *read_sensitivity_method(const char *text, void *member)
{
    return read_choice(text, arn_sensitivity_method_name, member);
}

const char *read_precond(const char *text, void *member)
{
    if (strcasecmp(text, "ilu0") == 0)
        text = arn_precond_name(ARN_PRECOND_ILU);
    else if (strcasecmp(text, "bjacobi") == 0)
        text = arn_precond_name(ARN_PRECOND_BLOCK_JACOBI);
    return read_choice(text, arn_precond_name, member);
}

const char *read_format(const char *text, void *member)
{
    return read_choice(text, arn_format_name, member);
}

const char *read_precision(const char *text, void *member)
{
    return read_choice(text, arn_precision_name, member);
}

const char *read_device(const char *text, void *member)
{
    arn_solver_options *options = member;
    const size_t length = strcspn(text, ":");
    char kind[16];
    snprintf(kind, sizeof kind, "%.*s", (int)length, text);
    options->device_index = text[length] ? scan_whole(text + length + 1) : 0;
    if (options->device_index < 0)
        return "an index after the colon, as in cuda:1";
    return read_choice(kind, arn_device_kind_name, &options->device);
}

const char *read_linear_solver(const char *text, void *member)
{
    const bool is_gmres = strcmp(text, "gmres") == 0;
    *(arn_linear_method *)member = is_gmres ? ARN_LINEAR_GMRES : ARN_LINEAR_BICGSTAB;
    return is_gmres || strcmp(text, "bicgstab") == 0 ? NULL : "gmres or bicgstab";
}

const char *read_pressure_solver(const char *text, void *member)
{
    for (arn_pressure_solver solver = 0; arn_pressure_solver_name(solver); solver++)
        if (strcmp(text, arn_pressure_solver_name(solver)) == 0) {
            *(arn_pressure_solver *)member = solver;
            return NULL;
        }
    return "auto, amg or smg";
}
