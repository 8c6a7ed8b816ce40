/* A fuzz target as a test. Its samples must be accepted, and damaged copies of them, and the
 * findings that the arguments name, must do no harm. `--seeds FOLDER` writes the samples
 * as inputs. */
#include "fuzz/harness.h"
#include "support/check.h"
#include "support/samples.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DAMAGED_COPIES = 24
};

static char **findings;

/* The caller frees it. */
static uint8_t *input_for(const char *name, size_t *size)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, SAMPLES "/%s", name);
    char *sample = read_file(path, size);
    const size_t head = strlen(name) + 1;
    uint8_t *input = sample ? malloc(head + *size) : NULL;
    if (!input)
        abort();
    memcpy(input, name, head);
    input[head - 1] = '\n';
    memcpy(input + head, sample, *size);
    free(sample);
    *size += head;
    return input;
}

static size_t random_place(uint64_t *seed, size_t first, size_t end)
{
    return first + (size_t)(fabs(next_random(seed)) * (double)(end - first - 1));
}

static void samples_are_accepted_and_damage_does_no_harm(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (const char *const *name = FUZZED_FILES; *name; name++) {
        size_t size = 0;
        uint8_t *input = input_for(*name, &size);
        if (try_input(input, size) != ARN_OK)
            fail_msg("%s is refused", *name);
        for (int copy = 0; copy < DAMAGED_COPIES; copy++) {
            const size_t place = random_place(&seed, strlen(*name) + 1, size);
            const uint8_t bit = 1 << random_place(&seed, 0, 9);
            input[place] ^= bit;
            try_input(input, copy % 4 ? size : place);
            input[place] ^= bit;
        }
        free(input);
    }
}

static void findings_do_no_harm(void **state)
{
    (void)state;
    for (char **path = findings; *path; path++) {
        size_t size = 0;
        char *input = read_file(*path, &size);
        assert_non_null(input);
        print_message("%s\n", *path);
        assert_int_not_equal(try_input((uint8_t *)input, size), ARN_UNAVAILABLE);
        free(input);
    }
}

static void write_seeds(const char *folder)
{
    for (int k = 0; FUZZED_FILES[k]; k++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/sample-%d", folder, k);
        size_t size = 0;
        uint8_t *input = input_for(FUZZED_FILES[k], &size);
        write_file(path, input, size);
        free(input);
    }
}

int main(int count, char **words)
{
    if (count == 3 && strcmp(words[1], "--seeds") == 0) {
        write_seeds(words[2]);
        return 0;
    }
    findings = words + 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_accepted_and_damage_does_no_harm),
        cmocka_unit_test(findings_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
