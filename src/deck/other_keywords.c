/* Keywords without a handler: those that cannot change the answer, and those that would. */
#include "deck/keywords.h"

static const arn_item NUMRES[] = {{"reservoirs", ARN_CHOICE, .choices = "1"}, {0}};

/* Options that are harmless only while none is switched on. */
static const arn_item NO_OPTIONS[] = {
    {"option", .type = ARN_UNSUPPORTED},
    {0},
};

const arn_keyword arn_passed_over_keywords[] = {
    /* Printing and output files. */
    {"ECHO NOECHO WARN NOWARN ENDSKIP", ARN_ANYWHERE, .shape = ARN_NO_DATA},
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
    {"WPAVE WRFT", ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"WRFTPLT WWPAVE WPAVEDEP", ARN_SCHEDULE, .shape = ARN_RECORD_LIST},

    /* Array sizes. */
    {"WELLDIMS REGDIMS FAULTDIM VFPPDIMS VFPIDIMS AQUDIMS ACTDIMS ACTPARAM UDQDIMS UDQPARAM "
     "UDADIMS "
     "UDTDIMS SMRYDIMS WSEGDIMS PIMTDIMS MEMORY GRIDOPTS RIVRDIMS SCDPDIMS",
     ARN_RUNSPEC, .shape = ARN_ONE_RECORD},
    {"BIGMODEL", ARN_RUNSPEC, .shape = ARN_NO_DATA},

    /* Another simulator's solver. */
    {"NSTACK NUPCOL", ARN_RUNSPEC | ARN_SCHEDULE, .shape = ARN_ONE_RECORD},
    {"PARALLEL", ARN_RUNSPEC, .shape = ARN_ONE_RECORD},
    {"CPR", ARN_RUNSPEC, .shape = ARN_RECORD_LIST},
    {"IMPLICIT NOSIM", ARN_RUNSPEC | ARN_SCHEDULE, .shape = ARN_NO_DATA},
    {"TUNINGDP TUNINGH ZIPPY2 NEXTSTEP NEXT WSEGITER MATCORR", ARN_SCHEDULE,
     .shape = ARN_ONE_RECORD},

    /* What we do anyway. Groups have no effect while they have no controls. */
    {"BLACKOIL CART", ARN_RUNSPEC, .shape = ARN_NO_DATA},
    {"NEWTRAN", ARN_GRID, .shape = ARN_NO_DATA},
    {"NUMRES", ARN_RUNSPEC, ARN_ONE_RECORD, .items = NUMRES},
    {"EQLOPTS SATOPTS", ARN_RUNSPEC, ARN_ONE_RECORD, .items = NO_OPTIONS},
    {"GRUPTREE", ARN_SCHEDULE, .shape = ARN_RECORD_LIST},
    {0},
};

/* A keyword that is in no table is refused too. These get a better message. */
const arn_keyword arn_refused_keywords[] = {
    {"GAS DISGAS VAPOIL DISGASW VAPWAT CO2STORE H2STORE PVTO PVTG PVDG PVCO SGOF SLGOF SGFN SOF3 "
     "SGWFN STONE STONE1 STONE2 RSVD RVVD PBVD PDVD RS RV SGAS PBUB RSCONST RSCONSTT DRSDT DRVDT "
     "VAPPARS",
     ARN_ANYWHERE, ARN_REFUSED, .feature = "gas"},
    {"LAB PVT-M GRIDUNIT FILEUNIT", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "other units than those of METRIC or FIELD"},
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
    {"ROCKCOMP ROCKTAB ROCKOPTS ROCKNUM", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "rock tables or options"},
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
    {"WEFAC GEFAC", ARN_ANYWHERE, ARN_REFUSED, .feature = "efficiency factors"},
    {"WECON WECONINJ GECON CECON WTEST", ARN_ANYWHERE, ARN_REFUSED, .feature = "economic limits"},
    {"WELSEGS COMPSEGS WSEGVALV WSEGSICD WSEGAICD", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "multi-segment wells"},
    {"WLIST COMPLUMP WELPI WTMULT WELCNTL WCONINJ WELDRAW", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "this way of changing wells"},
    {"ACTION ACTIONX ACTIONW ACTIONG ENDACTIO UDQ PYACTION", ARN_ANYWHERE, ARN_REFUSED,
     .feature = "actions or user-defined quantities"},
    {0},
};
