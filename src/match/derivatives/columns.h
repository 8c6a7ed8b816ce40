/* Vectors for a linear map to work on, which are made and used one at a time so that they need not
 * all be held at once. */
#ifndef ARN_MATCH_DERIVATIVES_COLUMNS_H
#define ARN_MATCH_DERIVATIVES_COLUMNS_H

/* With S the derivatives of the data by the parameters. */
typedef enum arn_sweep_direction {
    ARN_FORWARD, /* S x */
    ARN_ADJOINT  /* S' y */
} arn_sweep_direction;

typedef struct arn_columns {
    int count;
    double tolerance; /* of each linear solve */
    void *user;

    /* Fills a zeroed vector. It may be called again for the same column. */
    void (*give)(void *user, int column, double *input);

    /* Receives each result once, and may change it. */
    void (*take)(void *user, int column, double *output);

    /* Is told the share that is done. It may be NULL. */
    void (*progress)(void *user, double done);
} arn_columns;

#endif
