#include "io/date_text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/* A day, a month or a year as it was written. */
typedef struct part {
    int value;
    int digits; /* 0 for a month's name */
} part;

arn_date_text arn_format_date(double seconds)
{
    const arn_date date = arn_date_from_seconds(round(seconds));
    arn_date_text result;
    const bool midnight = date.hour == 0 && date.minute == 0 && date.second == 0;
    if (midnight)
        snprintf(result.text, sizeof result.text, "%04d-%02d-%02d", date.year, date.month,
                 date.day);
    else
        snprintf(result.text, sizeof result.text, "%04d-%02d-%02dT%02d:%02d:%02d", date.year,
                 date.month, date.day, date.hour, date.minute, (int)date.second);
    return result;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Returns how many digits it read. */
static int scan_digits(const char **at, int most, int *value)
{
    int digits = 0;
    for (*value = 0; digits < most && is_digit(**at); digits++, (*at)++)
        *value = 10 * *value + (**at - '0');
    return digits;
}

/* Steps over `word`, in any case, if it comes next. */
static bool skip(const char **at, const char *word)
{
    if (strncasecmp(*at, word, strlen(word)) != 0)
        return false;
    *at += strlen(word);
    return true;
}

/* Takes an English name, or three or more of its first letters. */
static bool scan_month_name(const char **at, int *month)
{
    static const char *const NAMES[] = {"January",   "February", "March",    "April",
                                        "May",       "June",     "July",     "August",
                                        "September", "October",  "November", "December"};
    const size_t length = strspn(*at, LETTERS);
    if (length < 3)
        return false;
    const char short_name[] = {(*at)[0], (*at)[1], (*at)[2], '\0'};
    *month = arn_month_from_name(short_name);
    if (*month == 0 || (length > 3 && strncasecmp(*at, NAMES[*month - 1], length) != 0))
        return false;
    *at += length;
    return true;
}

static bool scan_part(const char **at, part *result)
{
    result->digits = scan_digits(at, 4, &result->value);
    return result->digits > 0 ? !is_digit(**at) : scan_month_name(at, &result->value);
}

static bool scan_day(const char **at, arn_date_order order, arn_date *date)
{
    part parts[3];
    for (int i = 0; i < 3; i++) {
        if (i > 0)
            *at += strspn(*at, "-/., ");
        if (!scan_part(at, &parts[i]))
            return false;
    }
    const bool year_first = parts[0].digits == 4;
    const part year = year_first ? parts[0] : parts[2];
    const part *rest = year_first ? parts + 1 : parts;
    const bool month_first =
        year_first || rest[0].digits == 0 || (rest[1].digits > 0 && order == ARN_MONTH_FIRST);
    const part month = rest[month_first ? 0 : 1];
    const part day = rest[month_first ? 1 : 0];
    *date = (arn_date){.year = year.value, .month = month.value, .day = day.value};
    return year.digits == 4 && day.digits > 0;
}

static bool scan_seconds(const char **at, double *seconds)
{
    int whole, fraction = 0;
    if (scan_digits(at, 2, &whole) != 2)
        return false;
    const int decimals = skip(at, ".") ? scan_digits(at, 9, &fraction) : 0;
    *seconds = whole + fraction / pow(10, decimals);
    return true;
}

static bool scan_time(const char **at, arn_date *date)
{
    if (!scan_digits(at, 2, &date->hour) || !skip(at, ":") ||
        scan_digits(at, 2, &date->minute) != 2)
        return false;
    if (skip(at, ":") && !scan_seconds(at, &date->second))
        return false;

    *at += strspn(*at, " ");
    const bool afternoon = skip(at, "PM");
    if (afternoon || skip(at, "AM")) {
        if (date->hour < 1 || date->hour > 12)
            return false;
        date->hour = date->hour % 12 + (afternoon ? 12 : 0);
    }
    /* Decks have no time zone, so only marks that shift nothing are accepted. */
    if (!skip(at, "Z"))
        skip(at, "+00:00");
    return true;
}

bool arn_parse_date(const char *text, arn_date_order order, arn_date *date)
{
    const char *at = text;
    if (!scan_day(&at, order, date))
        return false;
    if (*at) {
        at += strspn(at, "T, ");
        if (!scan_time(&at, date))
            return false;
    }
    return *at == '\0' && arn_date_is_valid(*date);
}
