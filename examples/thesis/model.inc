PROPS
SWOF
-- Sw    krw    kro    Pc
   0.20  0      0.900  12
   0.25  0.003  0.756   7.5
   0.30  0.014  0.625   5.2
   0.40  0.056  0.400   3.0
   0.50  0.125  0.225   1.9
   0.60  0.222  0.100   1.2
   0.70  0.347  0.025   0.7
   0.80  0.500  0       0.4
   1.00  1      0       0 /
PVCDO
 5000 1.05 1E-5 2 0 /
PVTW
 5000 1.01 3E-6 0.5 0 /
DENSITY
 52 64 0.06 /
ROCK
 5000 4E-6 /

SOLUTION
EQUIL
-- datum  pressure  contact  Pc
   9025   5000      9150     0  4* 0 /

SUMMARY
FOPT
FWPT
FWIT
FPR
WOPR
/
WWPR
/
WBHP
/
