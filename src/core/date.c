#include "core/date.h"

#include <math.h>
#include <strings.h>
#include <time.h>

static time_t midnight(arn_date date)
{
    struct tm day = {.tm_year = date.year - 1900, .tm_mon = date.month - 1, .tm_mday = date.day};
    return timegm(&day);
}

bool arn_date_is_valid(arn_date date)
{
    if (date.year < 1 || date.year > 9999 || date.month < 1 || date.month > 12 || date.day < 1 ||
        date.day > 31)
        return false;
    if (date.hour < 0 || date.hour > 23 || date.minute < 0 || date.minute > 59 ||
        !(date.second >= 0 && date.second < 60))
        return false;
    return arn_date_from_seconds((double)midnight(date)).day == date.day;
}

double arn_date_to_seconds(arn_date date)
{
    return (double)midnight(date) + 3600.0 * date.hour + 60.0 * date.minute + date.second;
}

arn_date arn_date_from_seconds(double seconds)
{
    const double milliseconds = round(1e3 * seconds);
    const time_t whole = (time_t)floor(milliseconds / 1e3);
    struct tm parts = {0};
    gmtime_r(&whole, &parts);
    return (arn_date){
        .year = parts.tm_year + 1900,
        .month = parts.tm_mon + 1,
        .day = parts.tm_mday,
        .hour = parts.tm_hour,
        .minute = parts.tm_min,
        .second = parts.tm_sec + (milliseconds - 1e3 * (double)whole) / 1e3,
    };
}

int arn_month_from_name(const char *name)
{
    static const char *const NAMES[] = {"JAN", "FEB", "MAR", "APR", "MAY", "JUN",
                                        "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"};
    for (int month = 1; month <= 12; month++)
        if (strcasecmp(name, NAMES[month - 1]) == 0)
            return month;
    return strcasecmp(name, "JLY") == 0 ? 7 : 0;
}
