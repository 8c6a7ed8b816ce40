#include "commands.h"

#include <stdio.h>

const command_form COMMANDS[COMMAND_COUNT] = {
    [COMMAND_NONE] = {"", NULL, "", ""},
    [COMMAND_RUN] = {"run", "deck", "DECK -o DIR", "Simulate a deck and write its results"},
    [COMMAND_CHECK] = {"check", "deck", "DECK", "List a deck's problems, or summarise its model"},
    [COMMAND_MATCH] = {"match", "deck", "DECK -o DIR", "Fit models to observations, and forecast"},
    [COMMAND_SENS] = {"sens", "deck", "DECK -o DIR", "Differentiate observations by parameters"},
    [COMMAND_SOLVE] = {"solve", "matrix", "A.mtx -o X.mtx", "Solve a linear system A x = b"},
    [COMMAND_WAVE] = {"wave", "case", "CASE.yaml -o DIR", "Model seismic shots, also time-lapse"},
    [COMMAND_DNS] = {"dns", "case", "CASE.yaml -o DIR",
                     "Simulate an incompressible flow with heat"},
    [COMMAND_SERVE] = {"serve", "folder", "[DIR]", "Start the workbench, for a browser"},
    [COMMAND_KEYWORDS] = {"keywords", NULL, "", "List the keywords of decks, item by item"},
    [COMMAND_INFO] = {"info", NULL, "", "Print the version and list the devices"},
};

/* Sets of commands. */
enum {
    FOR_RUN = 1 << COMMAND_RUN,
    FOR_MATCH = 1 << COMMAND_MATCH,
    FOR_SENS = 1 << COMMAND_SENS,
    FOR_STUDIES = FOR_MATCH | FOR_SENS,
    FOR_SOLVE = 1 << COMMAND_SOLVE,
    FOR_CASES = 1 << COMMAND_WAVE | 1 << COMMAND_DNS,
    FOR_SIMULATING = FOR_RUN | FOR_STUDIES,
    FOR_DECKS = FOR_SIMULATING | 1 << COMMAND_CHECK,
    FOR_SERVE = 1 << COMMAND_SERVE,
    FOR_ALL = (1 << COMMAND_COUNT) - 1
};

#define MEMBER(name) offsetof(arguments, name)
#define NEXT_LINE "\n                                 "

const flag FLAGS[] = {
    {"--output", "-o", "DIR", FOR_SIMULATING | FOR_CASES, read_path, MEMBER(output),
     "folder for the results; made if it is missing"},
    {"--obs", NULL, "FILE", FOR_STUDIES, read_path, MEMBER(match.observations_path),
     "CSV or ERT's format (default: the deck's history)"},
    {"--config", NULL, "FILE", FOR_STUDIES, read_path, MEMBER(match.config),
     "YAML file of settings; flags count over it"},
    {"--set", NULL, "KEY=VALUE", FOR_STUDIES, read_setting, MEMBER(settings),
     "one setting, such as parameters.porosity.per=layer"},
    {"--set", NULL, "KEY=VALUE", FOR_CASES, read_setting, MEMBER(settings),
     "one key of the case, such as time.duration=2"},
    {"--method", NULL, "NAME", FOR_MATCH, read_match_method, MEMBER(match.method),
     "lbfgs (the default), lm, esmda or rml"},
    {"--method", NULL, "NAME", FOR_SENS, read_sensitivity_method, MEMBER(match.sensitivity_method),
     "auto (the cheaper), adjoint, forward or differences"},
    {"--tol", NULL, "T", FOR_SENS, read_positive, MEMBER(match.sensitivity_tolerance),
     "of their linear solves (default: 1e-8)"},
    {"--ensemble", NULL, "PATTERN", FOR_MATCH, read_path, MEMBER(match.ensemble_files),
     "realizations, such as 'PERM*.INC', in quotes"},
    {"--members", NULL, "N", FOR_MATCH, read_count, MEMBER(match.members),
     "(default: all realizations, or else 100; rml 20)"},
    {"--seed", NULL, "N", FOR_MATCH, read_seed, MEMBER(match), "of an ensemble's random numbers"},
    {"--memory", NULL, "SIZE", FOR_STUDIES, read_bytes, MEMBER(match.memory),
     "for stored states and sweeps (default: 2G)"},
    {"--max-iterations", NULL, "N", FOR_MATCH, read_count, MEMBER(match.max_iterations),
     "stop after this many iterations"},
    {"--target-misfit", NULL, "X", FOR_MATCH, read_positive, MEMBER(match.target_misfit),
     "stop at this misfit (default: 1, the noise level)"},
    {"--prior-deviation", NULL, "X", FOR_MATCH, read_positive, MEMBER(match.prior_deviation),
     "of the change in ln k (default: from the deck)"},
    {"--prior-range", NULL, "I,J,K", FOR_MATCH, read_triple, MEMBER(match.prior_range),
     "its correlation, in cells (default: from the deck)"},
    {"--max-step", NULL, "DAYS", FOR_SIMULATING, read_positive, MEMBER(run.max_step_days),
     "longest time step (default: the deck's TUNING)"},
    {"--time-tolerance", NULL, "X", FOR_SIMULATING, read_positive, MEMBER(run.time_tolerance),
     "time error of a step; smaller gives shorter steps"},
    {"--cell-tolerance", NULL, "X", FOR_SIMULATING, read_positive, MEMBER(run.cell_tolerance),
     "largest residual of a cell, in pore volumes a step"},
    {"--mass-tolerance", NULL, "X", FOR_SIMULATING, read_positive, MEMBER(run.mass_tolerance),
     "the field's mass error, in pore volumes a step"},
    {"--linear-solver", NULL, "NAME", FOR_SIMULATING, read_linear_solver, MEMBER(run.linear_method),
     "gmres (the default) or bicgstab"},
    {"--pressure-solver", NULL, "NAME", FOR_SIMULATING, read_pressure_solver,
     MEMBER(run.pressure_solver), "the multigrid in CPR: auto, amg or smg"},
    {"--resume", NULL, NULL, FOR_RUN | FOR_MATCH | FOR_CASES, read_switch, MEMBER(run.resume),
     "go on from the checkpoint of work that was cut short"},
    {"--checkpoint-every", NULL, "SECONDS", FOR_RUN | FOR_CASES, read_positive,
     MEMBER(run.checkpoint_seconds), "at most (default: so that they take 1% of the time)"},
    {"--save-jacobians", NULL, "N", FOR_RUN, read_count, MEMBER(run.save_jacobians),
     "write the linear system of every Nth time step"},
    {"--output", "-o", "FILE", FOR_SOLVE, read_path, MEMBER(output),
     "Matrix Market file for the solution"},
    {"--rhs", NULL, "FILE", FOR_SOLVE, read_path, MEMBER(right_sides),
     "one or more right-hand sides (default: all ones)"},
    {"--method", NULL, "NAME", FOR_SOLVE, read_method, 0,
     "cg, bicg, bicgstab (default), qmr, gmres, fgmres or richardson;" NEXT_LINE
     "wz, wz-tridiagonal, wz-banded, wz-toeplitz, wz-block or iwz"},
    {"--precond", NULL, "NAME", FOR_SOLVE, read_precond, MEMBER(solver.precond),
     "auto, none, jacobi, block-jacobi, ilu, amg, cpr, smg or iwz"},
    {"--grid", NULL, "NX,NY,NZ", FOR_SOLVE, read_grid, MEMBER(solver.grid),
     "the cells of a box, x fastest, for smg or cpr"},
    {"--format", NULL, "NAME", FOR_SOLVE, read_format, MEMBER(solver.format),
     "auto, coo, csr, ell, hyb, dia, bsr or sliced"},
    {"--tol", NULL, "T", FOR_SOLVE, read_positive, MEMBER(solver.tolerance),
     "stop at |b - A x| <= T |b| (default: 1e-8)"},
    {"--max-iterations", NULL, "N", FOR_SOLVE, read_count, MEMBER(solver.max_iterations),
     "give up after this many (default: 10000)"},
    {"--restart", NULL, "N", FOR_SOLVE, read_count, MEMBER(solver.restart),
     "restart GMRES after this many (default: 30)"},
    {"--block", NULL, "N", FOR_SOLVE, read_count, MEMBER(block_size),
     "unknowns of a cell, 1 to 4, or of a WZ block (default: from A)"},
    {"--partitions", NULL, "N", FOR_SOLVE, read_count, MEMBER(solver.partitions),
     "of a WZ method (default: from A, the threads and the ranks)"},
    {"--drop-tolerance", NULL, "T", FOR_SOLVE, read_positive, MEMBER(solver.drop_tolerance),
     "iwz drops entries below this share of a row (default: 1e-4)"},
    {"--fill", NULL, "N", FOR_SOLVE, read_count, MEMBER(solver.fill),
     "entries that iwz keeps in a row of each factor (default: 20)"},
    {"--precision", NULL, "NAME", FOR_SOLVE, read_precision, MEMBER(solver.precision),
     "of the preconditioner: auto, single or double"},
    {"--transpose", NULL, NULL, FOR_SOLVE, read_switch, MEMBER(transposed),
     "solve with the transpose of A"},
    {"--memory", NULL, "SIZE", FOR_SOLVE, read_bytes, MEMBER(solver.memory_budget),
     "the solver's budget, such as 500M or 2G"},
    {"--port", NULL, "N", FOR_SERVE, read_port, MEMBER(port),
     "default: 8421 if it is free; 0 takes any free one"},
    {"--largest-upload", NULL, "SIZE", FOR_SERVE, read_bytes, MEMBER(largest_upload),
     "of one file (default: 2G)"},
    {"--no-report", NULL, NULL, FOR_SIMULATING | FOR_CASES, read_switch, MEMBER(skips_report),
     "leave out report.html"},
    {"--confine", NULL, "DIR", FOR_DECKS | FOR_CASES, read_path, MEMBER(confinement),
     "read no file outside this folder"},
    {"--progress-file", NULL, "FILE", FOR_SIMULATING | FOR_CASES, read_path, MEMBER(progress_file),
     "keep the progress in this file, and not on the screen"},
    {"--device", NULL, "KIND[:N]", FOR_DECKS | FOR_SOLVE | FOR_CASES, read_device, MEMBER(solver),
     "cpu (default), opencl or cuda; see arenite info"},
    {"--threads", NULL, "N", FOR_ALL, read_count, MEMBER(threads),
     "threads to use (default: one for each processor)"},

    {"--quiet", "-q", NULL, FOR_ALL, read_switch, MEMBER(quiet), "print only warnings and errors"},
    {"--help", "-h", NULL, FOR_ALL, read_switch, MEMBER(wants_help), "print this help"},
    {"--version", NULL, NULL, FOR_ALL, read_switch, MEMBER(wants_version), "print the version"},
    {0},
};

bool flag_applies(const flag *known, command which)
{
    return known->commands & 1 << which;
}

static void print_flag(const flag *known)
{
    char spelling[64];
    snprintf(spelling, sizeof spelling, "%s%s%s %s", known->short_name ? known->short_name : "",
             known->short_name ? ", " : "    ", known->name,
             known->value_name ? known->value_name : "");
    printf("  %-30s %s\n", spelling, known->help);
}

void print_help(command which)
{
    if (which == COMMAND_NONE) {
        puts("Arenite simulates oil, water and gas reservoirs, matches their history,\n"
             "models seismic waves and turbulent flow, and solves linear systems.\n\n"
             "Usage: arenite COMMAND [OPTIONS]\n\nCommands (arenite COMMAND --help tells more):");
        for (command other = COMMAND_RUN; other < COMMAND_COUNT; other++)
            printf("  %-8s %-23s %s\n", COMMANDS[other].name, COMMANDS[other].usage,
                   COMMANDS[other].purpose);
    } else {
        printf("%s.\n\nUsage: arenite %s %s%s[OPTIONS]\n", COMMANDS[which].purpose,
               COMMANDS[which].name, COMMANDS[which].usage, COMMANDS[which].input ? " " : "");
    }
    puts("\nOptions:");
    for (const flag *known = FLAGS; known->name; known++)
        if (flag_applies(known, which))
            print_flag(known);
    puts("\nExit status: 0 done, 2 bad input or usage, 3 no convergence, 1 anything else.");
}
