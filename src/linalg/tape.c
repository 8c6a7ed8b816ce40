#include "linalg/tape.h"

void arn_tape_add(arn_tape *tape, arn_tape_place to, double factor, arn_tape_place from)
{
    if (factor == 0)
        return;
    arn_tape_term *terms = arn_arena_grow(tape->arena, tape->terms, tape->count + 1, sizeof *terms);
    if (!terms)
        return;
    tape->terms = terms;
    terms[tape->count++] = (arn_tape_term){to, from, factor};
}

static void add_scaled(double *const *areas, int width, arn_tape_place to, double factor,
                       arn_tape_place from)
{
    double *y = areas[to.area] + (size_t)to.index * width;
    const double *x = areas[from.area] + (size_t)from.index * width;
    for (int column = 0; column < width; column++)
        y[column] += factor * x[column];
}

void arn_tape_play(const arn_tape *tape, double *const *areas, int width)
{
    for (size_t k = 0; k < tape->count; k++)
        add_scaled(areas, width, tape->terms[k].to, tape->terms[k].factor, tape->terms[k].from);
}

void arn_tape_play_backwards(const arn_tape *tape, double *const *areas, int width)
{
    for (size_t k = tape->count; k-- > 0;)
        add_scaled(areas, width, tape->terms[k].from, tape->terms[k].factor, tape->terms[k].to);
}
