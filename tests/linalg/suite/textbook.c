/* Each method runs on B = A D^-1, from x = 0, and follows only the residual. */
#include "textbook.h"

#include <math.h>

typedef struct course {
    const sample *matrix; /* B */
    double *r, *shadow;
    int steps;
    double *norms;
} course;

static void bicg(const course *c)
{
    const sample *s = c->matrix;
    double *p = zeros(s, 1), *shadow_p = zeros(s, 1), rho = 1;
    for (int step = 1; step <= c->steps; step++) {
        const double beta = dot(s, c->shadow, c->r) / rho;
        rho *= beta;
        combine(s, beta, p, 1, c->r);
        combine(s, beta, shadow_p, 1, c->shadow);
        const double *q = product(s, 0, p), alpha = rho / dot(s, shadow_p, q);
        combine(s, 1, c->r, -alpha, q);
        combine(s, 1, c->shadow, -alpha, product(s, ARN_TRANSPOSED, shadow_p));
        c->norms[step] = norm(s, c->r);
    }
}

static void bicgstab(const course *c)
{
    const sample *s = c->matrix;
    const double *shadow = scaled_copy(s, 1, c->r);
    double *p = scaled_copy(s, 1, c->r);
    for (int step = 1; step < c->steps; step += 2) {
        const double *v = product(s, 0, p), rho = dot(s, shadow, c->r);
        const double alpha = rho / dot(s, shadow, v);
        combine(s, 1, c->r, -alpha, v);
        c->norms[step] = norm(s, c->r);

        const double *t = product(s, 0, c->r), omega = dot(s, t, c->r) / dot(s, t, t);
        combine(s, 1, c->r, -omega, t);
        c->norms[step + 1] = norm(s, c->r);
        combine(s, 1, p, -omega, v);
        combine(s, dot(s, shadow, c->r) / rho * alpha / omega, p, 1, c->r);
    }
}

/* From the Lanczos vectors v and w, in coupled two-term recurrences. */
static void qmr(const course *c)
{
    const sample *s = c->matrix;
    double *v = scaled_copy(s, 1, c->r), *w = c->shadow;
    double *p = zeros(s, 1), *q = zeros(s, 1), *change = zeros(s, 1);
    double epsilon = 1, theta = 0, gamma = 1, eta = -1;
    for (int step = 1; step <= c->steps; step++) {
        const double rho = norm(s, v), xi = norm(s, w);
        v = scaled_copy(s, 1 / rho, v);
        w = scaled_copy(s, 1 / xi, w);
        const double delta = dot(s, w, v);
        combine(s, -xi * delta / epsilon, p, 1, v);
        combine(s, -rho * delta / epsilon, q, 1, w);
        const double *image = product(s, 0, p);
        epsilon = dot(s, q, image);
        const double beta = epsilon / delta;
        combine(s, -beta, v, 1, image);
        combine(s, -beta, w, 1, product(s, ARN_TRANSPOSED, q));

        const double old_theta = theta, old_gamma = gamma;
        theta = norm(s, v) / (old_gamma * fabs(beta));
        gamma = 1 / hypot(1, theta);
        eta *= -rho / beta * pow(gamma / old_gamma, 2);
        combine(s, pow(old_theta * gamma, 2), change, eta, image);
        combine(s, 1, c->r, -1, change);
        c->norms[step] = norm(s, c->r);
    }
}

/* Conjugate residuals with every direction kept, which minimise over the same spaces as GMRES. */
static void gmres(const course *c, int restart)
{
    const sample *s = c->matrix;
    const double **images = ARN_NEW(s->arena, const double *, restart);
    for (int step = 1; step <= c->steps; step++) {
        const int kept = (step - 1) % restart;
        double *image = product(s, 0, c->r);
        for (int k = 0; k < kept; k++)
            combine(s, 1, image, -dot(s, images[k], image), images[k]);
        images[kept] = scaled_copy(s, 1 / norm(s, image), image);
        combine(s, 1, c->r, -dot(s, images[kept], c->r), images[kept]);
        c->norms[step] = norm(s, c->r);
    }
}

const double *textbook_history(const sample *s, arn_method method, int restart, const double *b,
                               int steps)
{
    double *diagonal = zeros(s, 1);
    for (int k = 0; k < s->count; k++)
        diagonal[s->row[k]] += s->row[k] == s->column[k] ? s->value[k] : 0;
    sample scaled = *s;
    scaled.value = ARN_NEW(s->arena, double, s->count);
    for (int k = 0; k < s->count; k++)
        scaled.value[k] = s->value[k] / diagonal[s->column[k]];

    const course c = {&scaled, scaled_copy(s, 1 / norm(s, b), b), zeros(s, 1), steps,
                      ARN_NEW(s->arena, double, steps + 1)};
    c.norms[0] = 1;
    for (int i = 0; i < s->order; i++)
        c.shadow[i] = b[i] / diagonal[i];

    if (method == ARN_METHOD_CG || method == ARN_METHOD_BICG) /* the same, if A is symmetric */
        bicg(&c);
    else if (method == ARN_METHOD_BICGSTAB)
        bicgstab(&c);
    else if (method == ARN_METHOD_QMR)
        qmr(&c);
    else
        gmres(&c, restart);
    return c.norms;
}
