arenite_test(context)
