arenite_test(observations)
