#include "io/colour_map.h"

#include "io/number_text.h"
#include "io/picture.h"

#include <math.h>
#include <string.h>

enum {
    WIDEST = 1000, /* pixels */
    TALLEST = 640,
    LEAST = 60,
    LEFT = 90,
    MARGIN = 36,
    BAR = 16,
    RIGHT = 140,
    STOPS = 5
};

static const double OUTLIER = 4; /* times the root mean square */

static void paint(unsigned char *pixel, arn_colour_scale scale, double share)
{
    static const double RISING[STOPS][3] = {
        {15, 15, 60}, {50, 80, 160}, {30, 160, 150}, {150, 210, 80}, {255, 245, 150}};
    static const double TWO_WAYS[STOPS][3] = {
        {20, 50, 140}, {110, 160, 220}, {248, 248, 248}, {235, 130, 100}, {150, 15, 30}};
    const double(*stops)[3] = scale == ARN_RISING ? RISING : TWO_WAYS;
    const double place = fmin(fmax(share, 0), 1 - 1e-9) * (STOPS - 1);
    const int stop = (int)place;
    for (int k = 0; k < 3; k++)
        pixel[k] = (unsigned char)(stops[stop][k] +
                                   (place - stop) * (stops[stop + 1][k] - stops[stop][k]));
}

static void find_range(const arn_colour_map *map, double range[2])
{
    double squares = 0, count = 0;
    range[0] = INFINITY;
    range[1] = -INFINITY;
    for (long cell = 0; cell < (long)map->shape[0] * map->shape[1]; cell++)
        if (!map->is_blank[cell]) {
            range[0] = fmin(range[0], map->values[cell]);
            range[1] = fmax(range[1], map->values[cell]);
            squares += map->values[cell] * map->values[cell];
            count++;
        }
    if (map->scale == ARN_ABOUT_ZERO || count == 0) {
        range[1] = count > 0 ? fmin(fmax(-range[0], range[1]), OUTLIER * sqrt(squares / count)) : 0;
        range[0] = -range[1];
    }
}

/* A pixel's cell along one axis, and its share of the neighbour whose centre lies beyond it. */
typedef struct between {
    long cell, other;
    double share;
} between;

static between locate(const arn_colour_map *map, int side, int pixel, int pixels, long start)
{
    const double *faces = map->faces[side];
    const int last = map->shape[side] - 1;
    const double place = faces[0] + (faces[last + 1] - faces[0]) * (pixel + 0.5) / pixels;
    long cell = start;
    while (cell < last && faces[cell + 1] < place)
        cell++;
    const double centre = (faces[cell] + faces[cell + 1]) / 2;
    const long other = place < centre ? cell - (cell > 0) : cell + (cell < last);
    return (between){
        cell, other,
        other == cell ? 0 : (place - centre) / ((faces[other] + faces[other + 1]) / 2 - centre)};
}

static double value_at(const arn_colour_map *map, between x, between y)
{
    double sum = 0, weights = 0;
    for (int corner = 0; corner < 4; corner++) {
        const long cell =
            (corner / 2 ? y.other : y.cell) * map->shape[0] + (corner % 2 ? x.other : x.cell);
        const double weight = map->is_blank[cell] ? 0
                                                  : (corner / 2 ? y.share : 1 - y.share) *
                                                        (corner % 2 ? x.share : 1 - x.share);
        sum += weight * map->values[cell];
        weights += weight;
    }
    return sum / weights;
}

static void draw_cells(const arn_picture *picture, const arn_colour_map *map, const int size[2],
                       const double range[2])
{
    between y = {0};
    for (int up = 0; up < size[1]; up++) {
        unsigned char(*row)[3] =
            picture->pixels + (long)(MARGIN + size[1] - 1 - up) * picture->width + LEFT;
        between x = {0};
        y = locate(map, 1, up, size[1], y.cell);
        for (int across = 0; across < size[0]; across++) {
            x = locate(map, 0, across, size[0], x.cell);
            if (map->is_blank[y.cell * map->shape[0] + x.cell])
                memset(row[across], 128, sizeof *row);
            else
                paint(row[across], map->scale,
                      range[1] > range[0] ? (value_at(map, x, y) - range[0]) / (range[1] - range[0])
                                          : 0.5);
        }
        for (int across = 0; across < BAR; across++)
            paint(row[size[0] + BAR + across], map->scale, (up + 0.5) / size[1]);
    }
}

static void label(const arn_picture *picture, int x, int y, bool is_flush, double value)
{
    char text[32];
    arn_format(text, sizeof text, "%.3G", value);
    arn_picture_text(picture, x, y, is_flush, text);
}

arn_status arn_colour_map_write(arn_context *context, const char *folder, const char *name,
                                const arn_colour_map *map)
{
    double lengths[2], range[2];
    for (int side = 0; side < 2; side++)
        lengths[side] = map->faces[side][map->shape[side]] - map->faces[side][0];
    const double zoom = fmin(WIDEST / lengths[0], TALLEST / lengths[1]);
    const int size[2] = {(int)fmax(zoom * lengths[0], LEAST), (int)fmax(zoom * lengths[1], LEAST)};
    arn_arena work = {.context = context};
    const arn_picture picture =
        arn_white_picture(&work, LEFT + size[0] + RIGHT, size[1] + 2 * MARGIN);
    ARN_TRY(arn_arena_status(&work));
    find_range(map, range);
    draw_cells(&picture, map, size, range);
    for (int end = 0; end < 2; end++) {
        const int y = MARGIN + (end ? 0 : size[1] - 5 * ARN_PICTURE_DOT);
        label(&picture, LEFT + end * size[0], MARGIN + size[1] + BAR / 2, false,
              map->faces[0][0] + end * lengths[0]);
        label(&picture, LEFT - BAR / 2, y, true, map->faces[1][0] + end * lengths[1]);
        label(&picture, LEFT + size[0] + (2 * BAR + RIGHT) / 2, y, false, range[end]);
    }
    const arn_status status = arn_picture_write(context, folder, name, &picture);
    arn_arena_release(&work);
    return status;
}
