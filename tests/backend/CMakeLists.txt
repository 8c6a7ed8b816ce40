arenite_test(team)
