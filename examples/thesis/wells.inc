RPTRST
 BASIC=2 /
WELSPECS
 'I1' 'G'  1  1 1* WATER /
 'I2' 'G' 10  1 1* WATER /
 'I3' 'G' 20  1 1* WATER /
 'I4' 'G'  1 20 1* WATER /
 'I5' 'G' 10 20 1* WATER /
 'I6' 'G' 20 20 1* WATER /
 'P1' 'G'  5  5 1* OIL /
 'P2' 'G' 15  5 1* OIL /
 'P3' 'G'  1 10 1* OIL /
 'P4' 'G' 10 10 1* OIL /
 'P5' 'G' 20 10 1* OIL /
 'P6' 'G'  5 15 1* OIL /
 'P7' 'G' 15 15 1* OIL /
/
COMPDAT
 'I*' 2* 1 1 OPEN 2* 0.5 /
 'P*' 2* 1 1 OPEN 2* 0.5 /
/
-- Water rates in stb/day, up to 7000 psi.
WCONINJE
 'I1' WATER OPEN RATE 550 1* 7000 /
 'I2' WATER OPEN RATE 850 1* 7000 /
 'I3' WATER OPEN RATE 550 1* 7000 /
 'I4' WATER OPEN RATE 550 1* 7000 /
 'I5' WATER OPEN RATE 850 1* 7000 /
 'I6' WATER OPEN RATE 550 1* 7000 /
/
-- Liquid rates in stb/day, down to 2000 psi.
WCONPROD
 'P1' OPEN LRAT 3* 550 1* 2000 /
 'P2' OPEN LRAT 3* 600 1* 2000 /
 'P3' OPEN LRAT 3* 350 1* 2000 /
 'P4' OPEN LRAT 3* 600 1* 2000 /
 'P5' OPEN LRAT 3* 650 1* 2000 /
 'P6' OPEN LRAT 3* 500 1* 2000 /
 'P7' OPEN LRAT 3* 600 1* 2000 /
/
