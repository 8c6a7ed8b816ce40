arenite_test(quantity)
arenite_test(run)
