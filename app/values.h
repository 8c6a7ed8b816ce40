/* Reading the values of flags. */
#ifndef APP_VALUES_H
#define APP_VALUES_H

/* Stores a flag's value in `member`. Returns NULL, or until the next call what it expected. */
typedef const char *value_reader(const char *text, void *member);

value_reader read_switch;   /* bool */
value_reader read_path;     /* const char * */
value_reader read_count;    /* int */
value_reader read_positive; /* double */
value_reader read_triple;   /* double[3] */
value_reader read_grid;     /* int[3] */
value_reader read_bytes;    /* size_t */

/* Into the library's enums. */
value_reader read_linear_solver, read_method, read_precond, read_format, read_precision,
    read_pressure_solver;

/* Into the device and its index in arn_solver_options. */
value_reader read_device;

/* For flags with one possible value. These store nothing. */
value_reader check_cpu, check_lbfgs;

#endif
