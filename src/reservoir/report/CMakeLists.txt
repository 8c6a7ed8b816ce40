target_sources(libarenite PRIVATE
    case_files.c checkpoint.c grid_files.c header.c jacobians.c print_file.c restart.c run.c
    run_record.c summary.c totals.c vectors.c)
