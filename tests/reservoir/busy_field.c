#include "busy_field.h"

static const char SATURATION[] = "SWOF\n"
                                 " 0.15 0    0.9  1.5\n"
                                 " 0.35 0.05 0.45 0.6\n"
                                 " 0.6  0.25 0.1  0.2\n"
                                 " 0.8  0.55 0    0.05\n"
                                 " 1.0  1    0    0 /\n"
                                 " 0.2  0    1    2.5\n"
                                 " 0.5  0.1  0.3  0.5\n"
                                 " 0.85 0.6  0    0.1\n"
                                 " 1.0  1    0    0.1 /\n";

static const char PVT[] = "PVDO\n"
                          " 50 1.25 1.8\n 205 1.2 2.1\n 400 1.17 2.6 /\n"
                          " 20 1.12 3\n 500 1.05 4 /\n"
                          "PVTW\n 200 1.02 4e-5 0.5 1e-4 /\n 150 1.01 5e-5 0.6 0 /\n"
                          "DENSITY\n 850 1020 /\n 880 1050 /\n"
                          "ROCK\n 200 5e-5 /\n 100 8e-5 /\n";

static const char SCHEDULE[] = "WELSPECS\n"
                               " ORAT G 1 1 1* OIL /\n"
                               " WRAT G 3 1 990 OIL /\n"
                               " LRAT G 5 1 1* OIL /\n"
                               " RESV G 1 3 1050 OIL /\n"
                               " BHP G 3 3 1* OIL /\n"
                               " HISTORY G 5 3 1* OIL /\n"
                               " BANNED G 2 4 1* OIL 3* NO /\n"
                               " STOPPED G 4 4 1* OIL /\n"
                               " IRATE G 1 5 1* WATER /\n"
                               " IRESV G 3 5 1* WATER /\n"
                               " IBHP G 5 5 1* WATER /\n"
                               "/\n"
                               "COMPDAT\n '*' 2* 1 4 OPEN 2* 0.2 /\n/\n"
                               "WCONPROD\n"
                               " ORAT OPEN ORAT 30 4* 50 /\n"
                               " WRAT OPEN WRAT 1* 8 3* 50 /\n"
                               " LRAT OPEN LRAT 3* 15 1* 50 /\n"
                               " RESV OPEN RESV 4* 40 50 /\n"
                               " BHP OPEN BHP 5* 190 /\n"
                               " BANNED OPEN LRAT 3* 10 1* 50 /\n"
                               " STOPPED STOP BHP 5* 50 /\n"
                               "/\n"
                               "WCONHIST\n HISTORY OPEN RESV 20 5 /\n/\n"
                               "WCONINJE\n"
                               " IRATE WATER OPEN RATE 10 1* 400 /\n"
                               " IRESV WATER OPEN RESV 1* 120 400 /\n"
                               " IBHP WATER OPEN BHP 2* 225 /\n"
                               "/\n"
                               "BCPROP\n"
                               " 1 DIRICHLET WATER 1* 222 /\n"
                               " 2 DIRICHLET OIL 1* 198 /\n"
                               " 3 FREE /\n"
                               "/\n"
                               "TSTEP\n 2*30 /\n";

static const char GRID[] = "EQUALS\n"
                           " PERMZ 10 /\n"
                           " PERMX 300 2* 2* 2 2 /\n"
                           " MULTZ 0.001 2* 2* 2 2 /\n"
                           " ACTNUM 0 2 2 2 2 3 3 /\n"
                           "/\n"
                           "BCCON\n"
                           " 1 1 2 2 3 4 4 Z /\n"
                           " 2 3 4 2 2 1 1 Z- /\n"
                           " 3 1 1 1* 1* 1* 1* X- /\n"
                           "/\n";

deck busy_field(scratch *work, int nx, int ny)
{
    const int half = 2 * nx * ny;
    return (deck){
        .shape = {nx, ny, 4},
        .size = {60, 50, 5},
        .runspec = "TABDIMS\n 2 2 /\nEQLDIMS\n 2 /\n",
        .grid = GRID,
        .saturation = SATURATION,
        .pvt = PVT,
        .regions = TEXT(work, "SATNUM\n %d*1 %d*2 /\nPVTNUM\n %d*1 %d*2 /\nEQLNUM\n %d*1 %d*2 /\n",
                        half / 2, half + half / 2, half, half, half, half),
        .solution = "EQUIL\n 1000 200 1030 /\n 1000 218 1030 /\n",
        .schedule = SCHEDULE,
    };
}
