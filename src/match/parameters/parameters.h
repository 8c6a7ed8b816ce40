/* The parameters of a match, and how they become changes of the model.
 *
 * A parameter may take any value. It is bent smoothly into its bounds, and is then the change of
 * each cell, fault, well or table that it governs. Zeros leave the deck as it is. */
#ifndef ARN_MATCH_PARAMETERS_PARAMETERS_H
#define ARN_MATCH_PARAMETERS_PARAMETERS_H

#include "deck/changes.h"
#include "match/parameters/smoother.h"

/* The parameters of one kind. */
typedef struct arn_parameter_block {
    const char *name;
    const char *short_name; /* of three letters at most, if it is of cells; else NULL */
    int kind_count;
    arn_change_kind kinds[3]; /* that it moves as one */

    int first, count; /* among all the parameters */
    bool is_field;    /* a parameter for each active cell */
    const char *per;  /* what else each one is of, such as "layer" or "FIPNUM" */
    int *key;         /* by parameter: which of those */
    int item_count;
    int *parameter_of; /* by cell, fault, well or table: from 0 in the block, or -1 */

    double deviation;
    arn_correlation correlation; /* of a field */
} arn_parameter_block;

typedef struct arn_parameters {
    const arn_model *model;
    int count, block_count;
    arn_parameter_block *blocks;
    arn_interval *bounds; /* each holds zero */
} arn_parameters;

/* The change that a parameter stands for, and its derivative. It is the parameter itself up to half
 * way to a bound. */
double arn_bend(arn_interval bounds, double x, double *slope);

/* The inverse. A change at or beyond a bound is brought just inside it. */
double arn_unbend(arn_interval bounds, double change);

/* Adds a number for each parameter to the changes that it governs, and the transpose of that. */
void arn_spread_parameters(const arn_parameters *parameters, const double *values, double *changes);
void arn_collect_parameters(const arn_parameters *parameters, const double *changes,
                            double *values);

/* The changes of cells, to permeability and porosity, come first. A remainder has one for each. */
static inline size_t arn_cell_change_count(const arn_model *model)
{
    return arn_change_index(model, ARN_CHANGE_FAULT, 0);
}

/* Sets all the changes. `remainder`, which may be NULL, is added to those of the cells. `work` has
 * a number for each parameter. */
void arn_make_changes(const arn_parameters *parameters, const double *x, const float *remainder,
                      double *work, double *changes);

/* Such as "12,3,1", "FIPNUM 4" or a fault's name. NULL if out of memory. */
const char *arn_parameter_subject(arn_arena *arena, const arn_model *model,
                                  const arn_parameter_block *block, int parameter);

static inline bool arn_block_shifts(const arn_parameter_block *block)
{
    return block->kinds[0] >= ARN_CHANGE_SATURATIONS;
}

#endif
