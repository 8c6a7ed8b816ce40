target_sources(libarenite PRIVATE
    propagation/field.c propagation/grid.c propagation/layers.c propagation/shot.c
    propagation/sinc.c propagation/stencil.c propagation/sweep.c propagation/update.c
    timelapse/overlay.c timelapse/results.c timelapse/rock.c
    case/case.c case/model.c case/points.c case/velocity.c case/wavelet.c
    survey/checkpoint.c survey/fields.c survey/files.c survey/gathers.c survey/plan.c survey/plot.c
    survey/shoot.c survey/survey.c)

arenite_kernels(propagation/wave_step.kernels.c RADIUS)
arenite_kernels(propagation/wave_layers.kernels.c RADIUS)
arenite_kernels(propagation/wave_points.kernels.c)
