#include "lower/attempts.h"

#include <algorithm>

#include "lower/calls.h"
#include "lower/inputs.h"
#include "lower/limits.h"
#include "lower/natives.h"
#include "lower/outputs.h"
#include "lower/settle_roundings.h"

namespace lockstep::lower {
namespace {

void attempt(Context& cx, const Program& program) {
  Values arguments;
  for (const ir::Input& input : cx.signature.inputs) {
    if (input.constant_name.empty()) arguments.push_back(input_value(cx, static_cast<int>(arguments.size())));
  }
  begin_outputs(cx);
  cx.random_draws = &make_slot(cx, as_number(cx.b.number(0)));
  run_program(cx, arguments);
  finish_outputs(cx, program);
}

void refuse_observed_copy(const Context& cx) {
  const auto observed = find_observed_copy(cx.flow.events());
  if (!observed) return;
  throw SourceError{
      format("The array or object in {} is rebound in a branch or loop, which copies it, and this read could "
             "miss a change made through the "
             "other name",
             {cx.quote(observed->copy)}),
      observed->read, "change the elements of one array in place, or copy it yourself with slice()"};
}

/// With constant sizes the array might have a fixed length, and so no limit of kResizableCapacity.
void refuse_limit_that_sizes_may_lift(const ir::Function& fn) {
  if (std::ranges::none_of(fn.params, is_size)) return;
  for (const ir::FaultSite& site : fn.faults) {
    if (site.cause != ir::FaultSite::Cause::ArrayTooLong) continue;
    throw SourceError{"An array whose length is known only at run time needs sizes that do not change",
                      site.span};
  }
}

/// With constant sizes such an array might be a Tuple, whose elements can be the constants that were missed.
void refuse_hidden_constants(const Context& cx) {
  if (!cx.sizes.has_missed_constant()) return;
  for (const Object& array : cx.objects) {
    if (array.length_formula < 0 || array.element != Element::Any) continue;
    if (!array.has_early_index || array.has_late_index) continue;
    throw SourceError{"An array that is indexed only by constants needs sizes that do not change"};
  }
}

Lowered make_attempts(const Program& program, Sources& sources, const ir::Signature& signature,
                      Sizes::Picks picks) {
  Notes notes;
  Sizes sizes(picks);
  for (int budget = kMaxTotalSteps;;) {
    notes.begin_attempt();
    Context cx(sources, notes, sizes, signature, std::min(budget, kMaxSteps));
    try {
      attempt(cx, program);
    } catch (const SourceError&) {
      // What an attempt assumed may be the cause, so only one that learnt nothing is believed.
      if (cx.deferred && !notes.is_stale()) throw *cx.deferred;
      if (cx.is_hopeless || !notes.is_stale()) throw;
    }
    budget -= cx.steps;
    if (notes.is_stale()) continue;

    if (cx.deferred) throw *cx.deferred;
    refuse_observed_copy(cx);
    refuse_limit_that_sizes_may_lift(cx.fn);
    refuse_hidden_constants(cx);
    if (sizes.needs_settled_picks()) return make_attempts(program, sources, signature, Sizes::Picks::Settled);
    settle_roundings(cx.fn, sizes);
    cx.fn.requirements = sizes.requirements();
    cx.fn.native_source = collect_native_source(cx);
    return {std::move(cx.fn), std::move(cx.loop_endings)};
  }
}

}  // namespace

Lowered make_attempts(const Program& program, Sources& sources, const ir::Signature& signature) {
  return make_attempts(program, sources, signature, Sizes::Picks::AtRunTime);
}

}  // namespace lockstep::lower
