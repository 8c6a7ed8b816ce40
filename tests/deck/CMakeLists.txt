foreach(name syntax grid fluids schedule errors rewrite)
    arenite_test(${name} sample_deck.c)
endforeach()
