/* A sound deck of 3 x 2 x 2 cells, each 10 x 20 x 4, that a test changes to say what it needs. */
#ifndef TESTS_DECK_SAMPLE_DECK_H
#define TESTS_DECK_SAMPLE_DECK_H

#include "deck/model.h"
#include "support/scratch.h"

#define MILLIDARCY 9.869232667160130e-16

/* Each text goes at the end of its section. The schedule has the wells I at (1,1) and P at (3,2),
 * connected to both layers and without controls, and ends with a step of 10 days. */
typedef struct sample {
    const char *runspec, *grid, *props, *regions, *solution, *summary, *schedule;
    const char *replace, *with; /* a change to the finished text */
} sample;

/* Returns the deck's path. */
const char *write_sample(scratch *work, sample changes);

/* The model belongs to the fixture, and lasts until the next one is read. */
const arn_model *read_deck(scratch *work, const char *path);
const arn_model *read_sample(scratch *work, sample changes);

/* One of the decks in tests/decks, by its name without extension. */
const arn_model *read_known_deck(scratch *work, const char *name);

/* Asserts that the deck is refused, and returns the message. */
const char *refusal_of(scratch *work, const char *path);

int count_lines(const char *text);

int deck_teardown(void **state);
#define DECK_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_setup, deck_teardown)

#endif
