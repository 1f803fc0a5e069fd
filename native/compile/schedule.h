#pragma once

#include <string>

#include "compile/compile.h"

namespace lockstep::compile {

/// Whether `fn` is to be swept: it reads its own cells, or has too many to keep them for a fold, which is
/// itself a recurrence. The second becomes one of its requirements.
bool needs_sweep(ir::Function& fn, const Options& options);

/// Takes a recurrence of Numbers, with no locals but arrays. Bounds its reads and guards them, and fills in
/// its schedule, its reach and its components. Gives a note that names the schedule.
///
/// Throws a SourceError for a read that is never of an earlier cell, and on WebGL for one that leaves no
/// order but the plain one.
std::string schedule_recurrence(ir::Function& fn, const ir::Target& target, const Options& options);

/// The fold that `fn` can do as it goes, or else None.
ir::Fold fold_for(const ir::Function& fn, const Options& options);

}  // namespace lockstep::compile
