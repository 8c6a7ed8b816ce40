-- A first guess, for running the deck on its own. ERT writes each member its own.
PERMX
 100*60 100*180 100*120 /
