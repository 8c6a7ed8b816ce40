/* A gather as a picture: traces across and time down, with high pressure red and low blue. */
#include "io/number_text.h"
#include "io/picture.h"
#include "wave/survey/survey.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 800, /* of the traces, in pixels */
    HEIGHT = 600,
    LEFT = 100,
    TOP = 60,
    MARGIN = 40,
    TICK = 6,
    DOT = ARN_PICTURE_DOT,
    LOOKS = 20000 /* at the samples, to find the scale */
};

/* The colours are full at this share of the way up the sorted magnitudes. */
static const double CLIP = 0.99;

/* 1, 2 or 5 times a power of ten, for up to ten ticks. */
static double tick_interval(double range)
{
    const double power = pow(10, floor(log10(range / 10)));
    return power * (range <= 10 * power   ? 1
                    : range <= 20 * power ? 2
                    : range <= 50 * power ? 5
                                          : 10);
}

static void draw_axes(const arn_picture *picture, const arn_gather *gather)
{
    char label[32];
    const int traces_apart = (int)fmax(tick_interval(gather->traces), 1);
    for (int trace = traces_apart; trace <= gather->traces; trace += traces_apart) {
        const int x = LEFT + (int)((trace - 0.5) * WIDTH / gather->traces);
        arn_format(label, sizeof label, "%d", trace);
        arn_picture_blacken(picture, x, TOP - TICK, 1, TICK);
        arn_picture_text(picture, x, TOP - TICK - 7 * DOT, false, label);
    }
    const double duration = fmax(gather->samples - 1, 1) * gather->interval,
                 apart = tick_interval(duration);
    for (int tick = 0; tick * apart <= duration * (1 + 1e-9); tick++) {
        const int y = TOP + (int)(tick * apart / duration * (HEIGHT - 1));
        arn_format(label, sizeof label, "%.*f", (int)fmax(ceil(-log10(apart) - 1e-9), 0),
                   tick * apart);
        arn_picture_blacken(picture, LEFT - TICK, y, TICK, 1);
        arn_picture_text(picture, LEFT - TICK - DOT, y - 2 * DOT, true, label);
    }
    arn_picture_text(picture, LEFT + WIDTH / 2, TOP / 4, false, "TRACE");
    arn_picture_text(picture, LEFT - TICK - DOT, TOP / 2, true, "SEC");
    arn_picture_blacken(picture, LEFT - 1, TOP - 1, WIDTH + 1, 1);
    arn_picture_blacken(picture, LEFT - 1, TOP - 1, 1, HEIGHT + 1);
}

static int by_size(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* A gather that is nearly empty is scaled by its peak instead. */
static float find_scale(const arn_gather *gather, float *sizes)
{
    const size_t count = (size_t)gather->traces * gather->samples;
    float peak = 0;
    for (size_t k = 0; k < count; k++)
        peak = fabsf(gather->values[k]) > peak ? fabsf(gather->values[k]) : peak;
    for (size_t look = 0; look < LOOKS; look++)
        sizes[look] = fabsf(gather->values[look * count / LOOKS]);
    qsort(sizes, LOOKS, sizeof *sizes, by_size);
    return peak > 0 ? fmaxf(sizes[(int)(CLIP * LOOKS)], peak / 1000) : 1;
}

static void draw_traces(const arn_picture *picture, const arn_gather *gather, float scale)
{
    for (long y = 0; y < HEIGHT; y++) {
        const double place = (double)y * (gather->samples - 1) / (HEIGHT - 1),
                     part = place - floor(place);
        for (long x = 0; x < WIDTH; x++) {
            const float *at =
                gather->values + x * gather->traces / WIDTH * gather->samples + (long)place;
            const double value = ((1 - part) * at[0] + (part > 0 ? part * at[1] : 0)) / scale;
            unsigned char *colour = picture->pixels[(TOP + y) * picture->width + LEFT + x];
            colour[1] = colour[value > 0 ? 2 : 0] =
                fabs(value) < 1 ? (unsigned char)(255.5 - 255 * fabs(value)) : 0;
        }
    }
}

arn_status arn_plot_gather(arn_context *context, const char *folder, const char *name,
                           const arn_gather *gather)
{
    arn_arena work = {.context = context};
    const arn_picture picture =
        arn_white_picture(&work, LEFT + WIDTH + MARGIN, TOP + HEIGHT + MARGIN);
    float *sizes = ARN_NEW(&work, float, LOOKS);
    arn_status status = arn_arena_status(&work);
    if (status == ARN_OK) {
        draw_traces(&picture, gather, find_scale(gather, sizes));
        draw_axes(&picture, gather);
        status = arn_picture_write(context, folder, name, &picture);
    }
    arn_arena_release(&work);
    return status;
}
