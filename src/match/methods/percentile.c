#include "match/methods/percentile.h"

#include <math.h>
#include <stdlib.h>

static int compare(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double percentile(int count, const double *sorted, double share)
{
    const double place = fmin(fmax(share * (count + 1) - 1, 0), count - 1);
    const int below = (int)place, above = (int)ceil(place);
    return sorted[below] + (place - below) * (sorted[above] - sorted[below]);
}

arn_spread arn_spread_of(int count, double *values)
{
    int known = 0;
    for (int k = 0; k < count; k++)
        if (!isnan(values[k]))
            values[known++] = values[k];
    if (known < 2)
        return (arn_spread){NAN, known == 1 ? values[0] : NAN, NAN};
    qsort(values, known, sizeof *values, compare);
    return (arn_spread){percentile(known, values, 0.1), percentile(known, values, 0.5),
                        percentile(known, values, 0.9)};
}
