/* The whole public interface of libarenite. */
#ifndef ARENITE_ARENITE_H
#define ARENITE_ARENITE_H

#include "arenite/context.h"
#include "arenite/match.h"
#include "arenite/model.h"
#include "arenite/run.h"

#endif
