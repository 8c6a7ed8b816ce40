arenite_test(quantity)
