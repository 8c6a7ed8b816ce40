/* Reading the values of flags. */
#ifndef APP_VALUES_H
#define APP_VALUES_H

enum {
    MOST_TEXTS = 256
};

/* Of a flag that may come many times. */
typedef struct text_list {
    int count;
    const char *items[MOST_TEXTS];
} text_list;

/* Stores a flag's value in `member`. Returns NULL, or until the next call what it expected. */
typedef const char *value_reader(const char *text, void *member);

value_reader read_switch;   /* bool */
value_reader read_path;     /* const char * */
value_reader read_count;    /* int */
value_reader read_port;     /* int */
value_reader read_positive; /* double */
value_reader read_triple;   /* double[3] */
value_reader read_grid;     /* int[3] */
value_reader read_bytes;    /* size_t */
value_reader read_setting;  /* text_list */
value_reader read_seed;     /* arn_match_options */
value_reader read_method;   /* all the arguments */

/* Into the library's enums. */
value_reader read_linear_solver, read_precond, read_format, read_precision, read_pressure_solver,
    read_match_method, read_sensitivity_method;

/* Into the device and its index in arn_solver_options. */
value_reader read_device;

#endif
