/* Keywords that build nothing: those that cannot change the answer, and those that would. */
#include "deck/records.h"

static const arn_item NUMRES[] = {{"reservoirs", ARN_CHOICE, .choices = "1"}, {0}};

static const arn_item PETOPTS[] = {{"option", ARN_CHOICE, .choices = "INITNNC"}, {0}};

static const arn_item ROCKOPTS[] = {
    {"pressure", ARN_CHOICE, .choices = "PRESSURE"},
    {"reference pressure", ARN_CHOICE, .choices = "NOSTORE"},
    {"regions", ARN_CHOICE, .choices = "PVTNUM"},
    {"hysteresis", .type = ARN_UNUSED},
    {0},
};

static const arn_item COORDSYS[] = {
    {"top layer", .type = ARN_UNUSED},
    {"bottom layer", .type = ARN_UNUSED},
    {"closed circle", ARN_CHOICE, .choices = "INCOMP"},
    {"other reservoirs", .type = ARN_REST_UNUSED},
    {0},
};

static void check_vaporisation(arn_reader *reader, const arn_record *record)
{
    if (reader->model->is_live[ARN_GAS])
        arn_deck_error(reader, record->place,
                       "DRVDT is not supported and would change the answer; expected a deck "
                       "without it, or without VAPOIL");
}

static void warn_once(arn_reader *reader, bool *has_warned, const char *what)
{
    if (!*has_warned)
        arn_deck_warning(reader, reader->keyword_place,
                         "%s is passed over, like all that belongs to %s; the flow is the same",
                         reader->keyword, what);
    *has_warned = true;
}

static void pass_over_survey(arn_reader *reader, const arn_record *record)
{
    (void)record;
    warn_once(reader, &reader->warned_of_surveys, "RFT and PLT surveys");
}

static void pass_over_tracer(arn_reader *reader, const arn_record *record)
{
    (void)record;
    warn_once(reader, &reader->warned_of_tracers, "passive tracers");
}

static bool skip_tracer_tables(arn_reader *reader)
{
    arn_record record;
    pass_over_tracer(reader, NULL);
    for (int table = 0; table < reader->tracer_table_count; table++)
        if (arn_read_record(reader, NULL, &record) == ARN_GOT_DERAILED)
            return false;
    return true;
}

/* Eclipse takes one record of wells, and Flow a list of records. */
static bool skip_well_names(arn_reader *reader)
{
    pass_over_survey(reader, NULL);
    for (;;) {
        arn_record record;
        const arn_outcome outcome = arn_read_record(reader, NULL, &record);
        if (outcome != ARN_GOT_DATA)
            return outcome == ARN_GOT_SLASH;

        arn_lexer ahead = *arn_current_lexer(reader);
        const arn_token next = arn_lexer_next(&ahead);
        char name[ARN_NAME_SIZE];
        arn_token_upper(&next, name);
        if (next.kind == ARN_TOKEN_END || arn_lexer_stands_alone(&ahead, &next) ||
            (next.kind == ARN_TOKEN_WORD && arn_find_keyword(name, reader->section)))
            return true;
    }
}

const arn_keyword arn_passed_over_keywords[] = {
    /* Printing and output files. */
    {"ECHO NOECHO WARN NOWARN NOWARNEP ENDSKIP", ARN_ANYWHERE, .shape = ARN_NO_DATA},
    {"MESSAGES MESSOPTS DEBUG FORMFEED EXTRAPMS", ARN_ANYWHERE, .shape = ARN_ONE_RECORD},
    {"UNIFOUT UNIFIN UNIFOUTS UNIFINS UNIFSAVE FMTOUT FMTIN FMTSAVE MULTOUT MULTIN MULTOUTS "
     "MULTSAVE "
     "NOINSPEC NORSSPEC INSPEC RSSPEC MONITOR NOMONITO RPTRUNSP RPTCPL NOHMD",
     ARN_RUNSPEC, .shape = ARN_NO_DATA},
    {"INIT NOGGF", ARN_RUNSPEC | ARN_GRID, .shape = ARN_NO_DATA},
    {"GRIDFILE GDORIENT RPTGRID RPTGRIDL RPTINIT RPTISOL", ARN_GRID, .shape = ARN_ONE_RECORD},
    {"RPTEDIT", ARN_EDIT, .shape = ARN_ONE_RECORD},
    {"FILLEPS", ARN_PROPS, .shape = ARN_NO_DATA},
    {"RPTPROPS", ARN_PROPS, .shape = ARN_ONE_RECORD},
    {"RPTREGS FIP*", ARN_REGIONS, .shape = ARN_ONE_RECORD},
    {"DATUM DATUMR", ARN_SOLUTION, .shape = ARN_ONE_RECORD},
    {"DATUMRX FIPSEP", ARN_SOLUTION, .shape = ARN_RECORD_LIST},
    {"MSGFILE", ARN_RUNSPEC, .shape = ARN_ONE_RECORD},
    {"LICENSES", ARN_RUNSPEC, .shape = ARN_RECORD_LIST},
    {"OUTSOL", ARN_SOLUTION | ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"EXCEL RUNSUM SEPARATE NARROW LOTUS OFM DATE TIME YEARS DAY MONTH YEAR MONITOR", ARN_SUMMARY,
     .shape = ARN_NO_DATA},
    {"RPTSMRY SUMTHIN", ARN_SUMMARY | ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"WPAVE", ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"WRFT", ARN_SCHEDULE, ARN_OWN_SHAPE, .read = skip_well_names},
    {"WRFTPLT", ARN_SCHEDULE, ARN_RECORD_LIST, .handle = pass_over_survey},
    {"WWPAVE WPAVEDEP WELDEBUG WELEVNT", ARN_SCHEDULE, .shape = ARN_RECORD_LIST},
    {"SAVE RPTHMD", ARN_RUNSPEC, .shape = ARN_ONE_RECORD},
    {"SAVE", ARN_SOLUTION | ARN_SCHEDULE, .shape = ARN_NO_DATA},

    /* Passive tracers. */
    {"TRACER", ARN_PROPS, ARN_RECORD_LIST, .handle = pass_over_tracer},
    {"TBLK*", ARN_SOLUTION, ARN_ONE_RECORD, .handle = pass_over_tracer},
    {"TNUM*", ARN_REGIONS, ARN_ONE_RECORD, .handle = pass_over_tracer},
    {"TVDP*", ARN_SOLUTION, ARN_OWN_SHAPE, .read = skip_tracer_tables},
    {"WTRACER", ARN_SCHEDULE, ARN_RECORD_LIST, .handle = pass_over_tracer},

    /* Array sizes. */
    {"WELLDIMS REGDIMS FAULTDIM VFPPDIMS VFPIDIMS ACTDIMS ACTPARAM UDQDIMS UDQPARAM "
     "UDADIMS "
     "UDTDIMS SMRYDIMS WSEGDIMS PIMTDIMS MEMORY RIVRDIMS SCDPDIMS TRACERS LGR",
     ARN_RUNSPEC, .shape = ARN_ONE_RECORD},
    {"PMAX", ARN_PROPS, .shape = ARN_ONE_RECORD},
    {"BIGMODEL NOCASC", ARN_RUNSPEC, .shape = ARN_NO_DATA},

    /* Another simulator's solver. */
    {"NSTACK NUPCOL", ARN_RUNSPEC | ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"PARALLEL", ARN_RUNSPEC, .shape = ARN_ONE_RECORD},
    {"CPR", ARN_RUNSPEC, .shape = ARN_RECORD_LIST},
    {"IMPLICIT FULLIMP IMPES NOSIM", ARN_RUNSPEC | ARN_SCHEDULE, .shape = ARN_NO_DATA},
    {"TUNINGDP TUNINGH ZIPPY2 NEXTSTEP NEXT WSEGITER MATCORR WLIMTOL GCONTOL NETBALAN",
     ARN_SCHEDULE, .shape = ARN_ONE_RECORD},

    /* What we do anyway. */
    {"BLACKOIL CART NOHYST", ARN_RUNSPEC, .shape = ARN_NO_DATA},
    {"NEWTRAN", ARN_GRID, .shape = ARN_NO_DATA},
    {"NUMRES", ARN_RUNSPEC, ARN_ONE_RECORD, .items = NUMRES},
    {"PETOPTS", ARN_RUNSPEC, ARN_ONE_RECORD, .items = PETOPTS},
    {"COORDSYS", ARN_GRID, ARN_ONE_RECORD, .items = COORDSYS},
    {"ROCKOPTS", ARN_PROPS, ARN_ONE_RECORD, .items = ROCKOPTS},
    {"DRVDT", ARN_SCHEDULE, ARN_ONE_RECORD, .handle = check_vaporisation},

    /* What only heat would feel. */
    {"RTEMP RTEMPA", ARN_PROPS | ARN_SOLUTION, .shape = ARN_ONE_RECORD},
    {"RTEMPVD TEMPVD", ARN_PROPS | ARN_SOLUTION, .shape = ARN_RECORD_PER_EQUIL},
    {"STCOND", ARN_PROPS, .shape = ARN_ONE_RECORD},
    {"WTEMP", ARN_SCHEDULE, .shape = ARN_RECORD_LIST},
    {0},
};

/* A keyword that is in no table is refused too. These get a better message. */
const arn_keyword arn_refused_keywords[] = {
    {"DISGASW VAPWAT CO2STORE H2STORE SGWFN", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "gas and water that mix, or flow without oil"},
    {"PVCO RSCONST RSCONSTT", ARN_ANYWHERE, ARN_REFUSED, .feature = "it: give PVTO"},
    {"PBUB PDEW SOIL", ARN_ANYWHERE, ARN_REFUSED, .feature = "it: give SWAT, SGAS, RS and RV"},
    {"STONE STONE1 STONE2", ARN_ANYWHERE, ARN_REFUSED, .feature = "Stone's three-phase rules"},
    {"DRSDTR DRVDTR DRSDTCON", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "this limit on dissolving or vaporising"},
    {"LAB PVT-M", ARN_ANYWHERE, ARN_REFUSED, .feature = "it: give METRIC or FIELD"},
    {"GDFILE DEPTH ADDZCORN", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "it: give the depths in TOPS or ZCORN"},
    {"RADIAL SPIDER INRAD OUTRAD DR DRV DTHETA DTHETAV PERMR PERMTHT", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "a radial grid"},
    {"CARFIN RADFIN ENDFIN REFINE COARSEN", ARN_ANYWHERE, ARN_REFUSED, .feature = "local grids"},
    {"PINCHREG PINCHXY MINPVV", ARN_ANYWHERE, ARN_REFUSED, .feature = "it: give PINCH and MINPV"},
    {"MULTREGP", ARN_ANYWHERE, ARN_REFUSED, .feature = "this multiplier by region"},
    {"ENPTVD ENKRVD JFUNC SWLPC SGLPC PPCWMAX", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "it: give the end points by cell"},
    {"IPCW IPCG", ARN_ANYWHERE, ARN_REFUSED, .feature = "hysteresis of capillary pressure"},
    {"ROCKCOMP ROCKTAB ROCKNUM", ARN_ANYWHERE, ARN_REFUSED, .feature = "rock tables"},

    {"NOGRAV", ARN_ANYWHERE, ARN_REFUSED, .feature = "it, as gravity always acts"},
    {"THPRESFT", ARN_ANYWHERE, ARN_REFUSED, .feature = "threshold pressures on faults"},
    {"AQUNUM AQUCON AQUFLUX", ARN_ANYWHERE, ARN_REFUSED, .feature = "it: give AQUFETP or AQUCT"},
    {"BC", ARN_ANYWHERE, ARN_REFUSED, .feature = "it: give BCCON and BCPROP"},
    {"DUALPORO DUALPERM SIGMA SIGMAV", ARN_ANYWHERE, ARN_REFUSED, .feature = "dual porosity"},
    {"POLYMER SOLVENT BRINE FOAM SURFACT API THERMAL TEMP COMPS MISCIBLE DIFFUSE", ARN_ANYWHERE,
     ARN_REFUSED, .feature = "heat or further components"},
    {"RESTART SKIPREST LOAD", ARN_ANYWHERE, ARN_REFUSED, .feature = "a start from earlier results"},
    {"IMPORT", ARN_ANYWHERE, ARN_REFUSED, .feature = "binary input"},
    {"OPTIONS", ARN_ANYWHERE, ARN_REFUSED, .feature = "special options"},
    {"WVFPEXP WVFPDP LIFTOPT WLIFTOPT NETWORK BRANPROP NODEPROP GRUPNET", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "networks, gas lift's allocation or changes to lift tables"},
    {"GCONSUMP GCONSALE GUIDERAT GPMAINT GRUPTARG", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "this kind of group control"},
    {"WECONINJ GECON CECON", ARN_ANYWHERE, ARN_REFUSED, .feature = "economic limits but WECON's"},
    {"WELSEGS COMPSEGS WSEGVALV WSEGSICD WSEGAICD", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "multi-segment wells"},
    {"WLIST COMPLUMP WELPI WTMULT WELCNTL WCONINJ WELDRAW", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "this way of changing wells"},
    {"ACTION ACTIONX ACTIONW ACTIONG ENDACTIO UDQ PYACTION", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "actions or user-defined quantities"},
    {0},
};
