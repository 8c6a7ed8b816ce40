/* Keywords that build nothing: those that cannot change the answer, and those that would. */
#include "deck/records.h"

static const arn_item NUMRES[] = {{"reservoirs", ARN_CHOICE, .choices = "1"}, {0}};

/* Options that are harmless only while none is switched on. */
static const arn_item NO_OPTIONS[] = {
    {"option", .type = ARN_UNSUPPORTED},
    {0},
};

static const arn_item ROCKOPTS[] = {
    {"pressure", ARN_CHOICE, .choices = "PRESSURE"},
    {"reference pressure", ARN_CHOICE, .choices = "NOSTORE"},
    {"regions", ARN_CHOICE, .choices = "PVTNUM"},
    {"hysteresis", .type = ARN_UNUSED},
    {0},
};

static const arn_item EFFICIENCY[] = {
    {"name", ARN_NAME, .required = true},
    {"efficiency factor", ARN_REAL, .fallback = 1},
    {"use in networks", .type = ARN_UNUSED},
    {0},
};

static void check_efficiency(arn_reader *reader, const arn_record *record)
{
    if (record->values[1].number != 1)
        arn_deck_error(reader, record->place,
                       "%s is not supported with a factor of %g, which would change the answer; "
                       "expected 1",
                       reader->keyword, record->values[1].number);
}

/* Eclipse takes one record of wells, and Flow a list of records. */
static bool skip_well_names(arn_reader *reader)
{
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
    {"GRIDFILE MAPAXES MAPUNITS GDORIENT RPTGRID RPTGRIDL RPTINIT RPTISOL", ARN_GRID,
     .shape = ARN_ONE_RECORD},
    {"RPTEDIT", ARN_EDIT, .shape = ARN_ONE_RECORD},
    {"FILLEPS", ARN_PROPS, .shape = ARN_NO_DATA},
    {"RPTPROPS", ARN_PROPS, .shape = ARN_ONE_RECORD},
    {"RPTREGS", ARN_REGIONS, .shape = ARN_ONE_RECORD},
    {"DATUM DATUMR", ARN_SOLUTION, .shape = ARN_ONE_RECORD},
    {"OUTSOL", ARN_SOLUTION | ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"EXCEL RUNSUM SEPARATE NARROW LOTUS DATE TIME YEARS DAY MONTH YEAR MONITOR", ARN_SUMMARY,
     .shape = ARN_NO_DATA},
    {"RPTSMRY SUMTHIN", ARN_SUMMARY | ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"WPAVE", ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"WRFT", ARN_SCHEDULE, ARN_OWN_SHAPE, .read = skip_well_names},
    {"WRFTPLT WWPAVE WPAVEDEP WELDEBUG", ARN_SCHEDULE, .shape = ARN_RECORD_LIST},
    {"SAVE RPTHMD", ARN_RUNSPEC, .shape = ARN_ONE_RECORD},
    {"SAVE", ARN_SOLUTION | ARN_SCHEDULE, .shape = ARN_NO_DATA},

    /* Array sizes. */
    {"WELLDIMS REGDIMS FAULTDIM VFPPDIMS VFPIDIMS AQUDIMS ACTDIMS ACTPARAM UDQDIMS UDQPARAM "
     "UDADIMS "
     "UDTDIMS SMRYDIMS WSEGDIMS PIMTDIMS MEMORY GRIDOPTS RIVRDIMS SCDPDIMS",
     ARN_RUNSPEC, .shape = ARN_ONE_RECORD},
    {"PMAX", ARN_PROPS, .shape = ARN_ONE_RECORD},
    {"BIGMODEL", ARN_RUNSPEC, .shape = ARN_NO_DATA},

    /* Another simulator's solver. */
    {"NSTACK NUPCOL", ARN_RUNSPEC | ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"PARALLEL", ARN_RUNSPEC, .shape = ARN_ONE_RECORD},
    {"CPR", ARN_RUNSPEC, .shape = ARN_RECORD_LIST},
    {"IMPLICIT FULLIMP IMPES NOSIM", ARN_RUNSPEC | ARN_SCHEDULE, .shape = ARN_NO_DATA},
    {"TUNINGDP TUNINGH ZIPPY2 NEXTSTEP NEXT WSEGITER MATCORR", ARN_SCHEDULE,
     .shape = ARN_ONE_RECORD},

    /* What we do anyway. Groups have no effect while they have no controls. */
    {"BLACKOIL CART NOHYST", ARN_RUNSPEC, .shape = ARN_NO_DATA},
    {"NEWTRAN", ARN_GRID, .shape = ARN_NO_DATA},
    {"NUMRES", ARN_RUNSPEC, ARN_ONE_RECORD, .items = NUMRES},
    {"EQLOPTS SATOPTS", ARN_RUNSPEC, ARN_ONE_RECORD, .items = NO_OPTIONS},
    {"GRUPTREE", ARN_SCHEDULE, .shape = ARN_RECORD_LIST},
    {"ROCKOPTS", ARN_PROPS, ARN_ONE_RECORD, .items = ROCKOPTS},
    {"WEFAC GEFAC", ARN_SCHEDULE, ARN_RECORD_LIST, EFFICIENCY, .handle = check_efficiency},

    /* What only heat or gas would feel. */
    {"RTEMP RTEMPA", ARN_PROPS | ARN_SOLUTION, .shape = ARN_ONE_RECORD},
    {"STCOND", ARN_PROPS, .shape = ARN_ONE_RECORD},
    {"WTEMP", ARN_SCHEDULE, .shape = ARN_RECORD_LIST},
    {"DRSDT DRVDT", ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {0},
};

/* A keyword that is in no table is refused too. These get a better message. */
const arn_keyword arn_refused_keywords[] = {
    {"GAS DISGAS VAPOIL DISGASW VAPWAT CO2STORE H2STORE PVTO PVTG PVDG PVCO SGOF SLGOF SGFN SOF3 "
     "SGWFN STONE STONE1 STONE2 RSVD RVVD PBVD PDVD RS RV SGAS PBUB RSCONST RSCONSTT "
     "VAPPARS",
     ARN_ANYWHERE, ARN_REFUSED, .feature = "gas"},
    {"LAB PVT-M", ARN_ANYWHERE, ARN_REFUSED, .feature = "it: give METRIC or FIELD"},
    {"COORD ZCORN COORDSYS GDFILE DEPTHZ", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "a corner-point grid"},
    {"RADIAL SPIDER INRAD OUTRAD DR DRV DTHETA DTHETAV PERMR PERMTHT", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "a radial grid"},
    {"LGR CARFIN RADFIN ENDFIN REFINE COARSEN", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "local grids"},
    {"NNC EDITNNC EDITNNCR PINCH PINCHREG PINCHOUT PINCHXY MINPVV", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "pinch-outs and connections given by hand"},
    {"PORV TRANX TRANY TRANZ DEPTH", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "edited pore volumes, depths or transmissibilities"},
    {"MULTREGT MULTREGP EQUALREG ADDREG MULTIREG COPYREG COPYBOX OPERATE OPERATER", ARN_ANYWHERE,
     ARN_REFUSED, .feature = "this array operation"},
    {"ENDSCALE SCALECRS SWL SWCR SWU SOWCR KRW KRWR KRO KRORW PCW SWATINIT ENPTVD ENKRVD JFUNC",
     ARN_ANYWHERE, ARN_REFUSED, .feature = "end-point scaling"},
    {"EHYSTR IMBNUM", ARN_ANYWHERE, ARN_REFUSED, .feature = "hysteresis"},
    {"ROCKCOMP ROCKTAB ROCKNUM", ARN_ANYWHERE, ARN_REFUSED, .feature = "rock tables"},
    {"GRAVITY", ARN_ANYWHERE, ARN_REFUSED, .feature = "it: give DENSITY"},
    {"NOGRAV", ARN_ANYWHERE, ARN_REFUSED, .feature = "it, as gravity always acts"},
    {"THPRES THPRESFT", ARN_ANYWHERE, ARN_REFUSED, .feature = "threshold pressures"},
    {"AQUCT AQUFETP AQUANCON AQUNUM AQUCON AQUTAB AQUFLUX", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "aquifers"},
    {"BC", ARN_ANYWHERE, ARN_REFUSED, .feature = "it: give BCCON and BCPROP"},
    {"DUALPORO DUALPERM SIGMA SIGMAV", ARN_ANYWHERE, ARN_REFUSED, .feature = "dual porosity"},
    {"POLYMER SOLVENT BRINE FOAM SURFACT API TRACER TRACERS THERMAL TEMP COMPS MISCIBLE DIFFUSE",
     ARN_ANYWHERE, ARN_REFUSED, .feature = "heat or further components"},
    {"RESTART SKIPREST LOAD", ARN_ANYWHERE, ARN_REFUSED, .feature = "a start from earlier results"},
    {"IMPORT", ARN_ANYWHERE, ARN_REFUSED, .feature = "binary input"},
    {"OPTIONS", ARN_ANYWHERE, ARN_REFUSED, .feature = "special options"},
    {"VFPPROD VFPINJ WVFPEXP WVFPDP LIFTOPT WLIFTOPT NETWORK BRANPROP NODEPROP GRUPNET NETBALAN",
     ARN_ANYWHERE, ARN_REFUSED, .feature = "lift tables or networks"},
    {"GCONPROD GCONINJE GCONSUMP GCONSALE GUIDERAT WGRUPCON GPMAINT GRUPTARG", ARN_ANYWHERE,
     ARN_REFUSED, .feature = "group control"},
    {"WECON WECONINJ GECON CECON WTEST", ARN_ANYWHERE, ARN_REFUSED, .feature = "economic limits"},
    {"WELSEGS COMPSEGS WSEGVALV WSEGSICD WSEGAICD", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "multi-segment wells"},
    {"WLIST COMPLUMP WELPI WTMULT WELCNTL WCONINJ WELDRAW", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "this way of changing wells"},
    {"ACTION ACTIONX ACTIONW ACTIONG ENDACTIO UDQ PYACTION", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "actions or user-defined quantities"},
    {0},
};
