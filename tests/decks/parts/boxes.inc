-- 7 x 5 x 4 cells
DX
 140*60 /
DY
 140*60 /
DZ
 140*8 /
TOPS
 35*2000 /
