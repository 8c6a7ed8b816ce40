/* Arrays with a value per cell, while the deck is being read. They are in the deck's units. */
#ifndef ARN_DECK_ARRAYS_H
#define ARN_DECK_ARRAYS_H

#include "deck/box.h"

#include <stdint.h>

typedef enum arn_array_id {
    ARN_DX,
    ARN_DY,
    ARN_DZ,
    ARN_TOPS,
    ARN_PERMX,
    ARN_PERMY,
    ARN_PERMZ,
    ARN_PORO,
    ARN_NTG,
    ARN_MULTPV,
    ARN_ACTNUM,
    ARN_MULTIPLIERS, /* one for each arn_side */
    ARN_PORV = ARN_MULTIPLIERS + ARN_SIDES,
    ARN_TRANX,
    ARN_TRANY,
    ARN_TRANZ,
    ARN_PVTNUM,
    ARN_SATNUM,
    ARN_IMBNUM,
    ARN_EQLNUM,
    ARN_FIPNUM,
    ARN_FLUXNUM,
    ARN_MULTNUM,
    ARN_OPERNUM,
    ARN_PRESSURE,
    ARN_SWAT,
    ARN_SGAS,
    ARN_RS,
    ARN_RV,
    ARN_SWATINIT,
    ARN_SCALED, /* each arn_end_point, and then those of imbibition but for the pressures */
    ARN_ARRAY_COUNT = ARN_SCALED + ARN_END_POINTS + ARN_PCW
} arn_array_id;

/* The end points share a bit. */
typedef uint64_t arn_array_set;
#define ARN_ARRAY_BIT(id) ((arn_array_set)1 << ((int)(id) < ARN_SCALED ? (int)(id) : ARN_SCALED))

/* These have no values. What is done to them goes into the grid's edits. */
static inline bool arn_is_transmissibility(int id)
{
    return id >= ARN_TRANX && id <= ARN_TRANZ;
}

typedef struct arn_array_kind {
    arn_keyword keyword;
    arn_dimension dimension;
    arn_range range;
    double fallback; /* NAN if the deck must give it, or for an end point, the table */
} arn_array_kind;

extern const arn_array_kind arn_array_kinds[ARN_ARRAY_COUNT];

typedef struct arn_array {
    double *values;     /* NULL until the deck names it; NAN where it has no value */
    arn_place *origins; /* of values out of range; NULL while there are none */
    arn_place place;    /* of the keyword that named it last */
    bool broken;        /* a fault in it is reported, so further checks would only repeat that */
} arn_array;

/* The id of a name in upper case, or -1. */
int arn_find_array(const char *name);

/* The array, filled with its default if it is new. NULL if out of memory. */
arn_array *arn_open_array(arn_reader *reader, arn_array_id id);

/* Stores a value. One that is out of range may yet be mended, or its cell be inactive, so only
 * its origin is noted. */
void arn_set_cell(arn_reader *reader, arn_array_id id, int cell, double value, arn_place origin);

void arn_change_cell(arn_reader *reader, arn_array_id id, int cell, arn_operation operation,
                     double operand, arn_place origin);

/* Reports an array that is missing, or has a missing or bad value in a cell where `wanted` is not
 * negative (NULL means all cells). An array with a default need not exist. */
bool arn_check_array(arn_reader *reader, arn_array_id id, const int *wanted);

/* Hands the array over to the model, in SI units and with bad values set to zero. */
double *arn_take_array(arn_reader *reader, arn_array_id id);

/* Frees an array that the model does not keep. */
void arn_drop_array(arn_reader *reader, arn_array_id id);

#endif
