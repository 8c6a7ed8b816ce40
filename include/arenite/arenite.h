/* The whole public interface of libarenite. */
#ifndef ARENITE_ARENITE_H
#define ARENITE_ARENITE_H

#include "arenite/context.h"
#include "arenite/device.h"
#include "arenite/dns.h"
#include "arenite/fit.h"
#include "arenite/match.h"
#include "arenite/matrix.h"
#include "arenite/model.h"
#include "arenite/ranks.h"
#include "arenite/run.h"
#include "arenite/solver.h"
#include "arenite/view.h"
#include "arenite/wave.h"
#include "arenite/wz.h"

#endif
