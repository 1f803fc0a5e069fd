#include "runtime/faults.h"

#include "lower/limits.h"
#include "runtime/text.h"
#include "syntax/diagnostic.h"

namespace lockstep::runtime {
namespace {

using Cause = ir::FaultSite::Cause;

std::array<int, 3> cell_at(int position, const ir::Layout& layout) {
  std::array<int, 3> cell = {};
  for (int axis = 0; axis < layout.rank; ++axis) {
    cell[layout.rank - 1 - axis] = position / layout.strides[axis];
    position %= layout.strides[axis];
  }
  return cell;
}

std::string detail_at(int position, Call& call, Form& form) {
  const BufferRef details =
      call.run(form.status_form(compile::Purpose::FaultDetail, call.request.grid)).front();
  return number_text(call.host.element(call.backend.download(*details, Backend::Wait::Block), position));
}

}  // namespace

BufferRef run_status(Call& call, Form& form) {
  return call.run(form.status_form(compile::Purpose::FaultSite, call.request.grid)).front();
}

void check_faults(Call& call, Form& form) {
  const BufferRef status = run_status(call, form);
  const HostValue codes = call.backend.download(*status, Backend::Wait::Block);
  const int position = call.host.find_nonzero(codes, status->type.layout);
  if (position < 0) return;

  const std::string& renderer = call.backend.traits().renderer;
  const auto& sites = form.status_form(compile::Purpose::FaultSite, call.request.grid).compiled().faults;
  const double code = call.host.element(codes, position);
  if (!(code >= 1 && code <= static_cast<double>(sites.size()))) {
    throw syntax::Diagnostic{
        .message = "The driver (" + renderer + ") returned a status that the kernel never wrote",
        .hint = "use mode 'cpu' on this machine"};
  }

  const ir::FaultSite site = sites[static_cast<size_t>(code) - 1];
  const std::string thread = "thread " + cell_text(cell_at(position, status->type.layout), call.request.grid);
  syntax::Diagnostic fault{.message = {}, .span = site.span};
  switch (site.cause) {
    case Cause::OutOfBounds:
      fault.message = "Index " + detail_at(position, call, form) + " is out of bounds for '" + site.subject +
                      "' in " + thread;
      fault.hint = "guard the index; without checkBounds a read there gives 0, and only a write throws";
      fault.is_range_error = true;
      break;
    case Cause::LostBits:
      fault.message = "'" + site.subject + "' would lose bits in " + thread + ": " +
                      detail_at(position, call, form) + " is beyond the 24 bits that WebGL1 holds exactly";
      fault.hint = "modes 'webgl2' and 'cpu' have 32-bit integers";
      fault.is_range_error = true;
      break;
    case Cause::ArrayTooLong:
      fault.message = "'" + site.subject + "' needs " + detail_at(position, call, form) + " elements in " +
                      thread + ", but a local array whose length is known only at run time holds " +
                      number_text(lower::kResizableCapacity);
      fault.hint = "give it a length from literals or this.constants";
      fault.is_range_error = true;
      break;
    case Cause::LoopCut:
      fault.message = "The driver (" + renderer + ") ended a loop early in " + thread;
      fault.hint =
          "it limits the iterations of all of a cell's loops together; split the work or use mode 'cpu'";
      break;
  }
  throw syntax::Diagnostic(std::move(fault));
}

}  // namespace lockstep::runtime
