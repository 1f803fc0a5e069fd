#include "runtime/faults.h"

#include "lower/limits.h"
#include "lower/lower.h"
#include "runtime/launch.h"
#include "runtime/text.h"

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

Problem problem_at(const ir::FaultSite& site, const std::string& thread, const std::string& detail,
                   const std::string& renderer) {
  const std::string subject = "'" + site.subject + "'";
  switch (site.cause) {
    case Cause::OutOfBounds:
      return {.message = "Index " + detail + " is out of bounds for " + subject + " in " + thread,
              .hint = "guard the index; without checkBounds a read there gives 0, and only a write throws",
              .is_range_error = true};
    case Cause::LostBits:
      return {.message = subject + " would lose bits in " + thread + ": " + detail +
                         " is beyond the 24 bits that WebGL1 holds exactly",
              .hint = "modes 'webgl2' and 'cpu' have 32-bit integers",
              .is_range_error = true};
    case Cause::ArrayTooLong:
      return {.message = subject + " needs " + detail + " elements in " + thread +
                         ", but a local array whose length is known only at run time holds " +
                         number_text(lower::kResizableCapacity),
              .hint = "give it a length from literals, this.constants or the length of an argument",
              .is_range_error = true};
    case Cause::BadLength:
      return {.message = subject + " has the length " + detail + " in " + thread +
                         ", but a length must be whole, and not negative",
              .is_range_error = true};
    case Cause::EmptyReduce:
      return {.message = subject + " is empty in " + thread + ", and reduce was given no initial value",
              .hint = "pass one as its second argument"};
    case Cause::LoopCut: break;
  }
  return {
      .message = "The driver (" + renderer + ") ended a loop early in " + thread,
      .hint = "it limits the iterations of all of a cell's loops together; split the work or use mode 'cpu'"};
}

/// Its one ticket is for the sites. The details were written with them, and are read only after a fault.
class FaultCheck final : public Completion {
 public:
  FaultCheck(FormRef status, ProgramRef program, const ir::Grid& grid, Storage& sites, Storage& details)
      : status_(std::move(status)),
        program_(std::move(program)),
        grid_(grid),
        layout_(sites.type().layout),
        details_(details) {
    tickets.emplace_back(sites);
  }

  void complete(Pending& pending) override {
    Host& host = status_->backend().host;
    const HostValue codes = *tickets.front().cells(pending.visit);
    const int position = host.find_nonzero(codes, layout_);
    if (position < 0) return;

    const std::string& renderer = status_->backend().traits().renderer;
    const std::vector<ir::FaultSite>& sites = status_->compiled().faults;
    const double code = host.get(codes, position);
    if (!(code >= 1 && code <= static_cast<double>(sites.size()))) {
      throw DeviceError{
          {.message = "The driver (" + renderer + ") returned a status that the kernel never wrote",
           .hint = "use mode 'cpu' on this machine"}};
    }
    const ir::FaultSite& site = sites[static_cast<size_t>(code) - 1];
    const double detail = host.get(*details_.cells(pending.visit), position);
    Problem problem = problem_at(site, "thread " + cell_text(cell_at(position, layout_), grid_),
                                 number_text(detail), renderer);
    if (program_) {
      problem.span = site.span;
      lower::locate(*program_, problem);
    }
    if (site.cause == Cause::LoopCut) throw DeviceError{problem};
    throw CallError{problem};
  }

 private:
  FormRef status_;
  ProgramRef program_;
  ir::Grid grid_;
  ir::Layout layout_;
  Ticket details_;
};

}  // namespace

void watch_for_faults(Form& form, const ProgramRef& program, const Request& request, Pending& pending) {
  if (!form.compiled().may_fault) return;
  const FormRef& status = form.status_form(request.grid);
  std::array<Argument, 2> outputs;
  launch(*status, request, outputs);
  const auto& [sites, details] = outputs;
  pending.add(std::make_unique<FaultCheck>(status, program, request.grid, *sites.storage, *details.storage),
              ir::padded_length(sites.type().layout));
  pending.visit.go_to(form.backend());
}

}  // namespace lockstep::runtime
