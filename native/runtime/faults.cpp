#include "runtime/faults.h"

#include "lower/limits.h"
#include "lower/lower.h"
#include "runtime/confirmation.h"
#include "runtime/launch.h"
#include "runtime/lost_digits.h"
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
    case Cause::NotReached:
      return {.message = subject + " is not an earlier cell in " + thread,
              .hint = "guard the index; without checkBounds a cell that is not yet computed reads as 0",
              .is_range_error = true};
    case Cause::LostDigits:
      return {.message = site.subject + " loses digits in " + thread + ": it is about " + detail +
                         ", and float32 has 24 bits",
              .hint = kDigitsHint,
              .is_range_error = true};
    case Cause::Refused:
    case Cause::LoopCut: break;
  }
  return {
      .message = "The driver (" + renderer + ") ended a loop early in " + thread,
      .hint = "it limits the iterations of all of a cell's loops together; split the work or use mode 'cpu'"};
}

/// What it takes to explain a fault of one call, whatever has become of its form.
struct Watched {
  std::vector<ir::FaultSite> sites;
  const Backend& backend;
  ProgramRef program;
  ir::Grid grid;
  Problem refusal;

  /// `code` is 1 + the site.
  [[noreturn]] void raise(double code, const std::array<int, 3>& cell, double detail) const {
    const std::string& renderer = backend.traits().renderer;
    if (!(code >= 1 && code <= static_cast<double>(sites.size()))) {
      throw DeviceError{
          {.message = "The driver (" + renderer + ") returned a status that the kernel never wrote",
           .hint = "use mode 'cpu' on this machine"}};
    }
    const ir::FaultSite& site = sites[static_cast<size_t>(code) - 1];
    if (site.cause == Cause::Refused) {
      CallError error{refusal};
      error.message.replace(error.message.find("{}"), 2, number_text(detail));
      throw CallError{error};
    }
    Problem problem = problem_at(site, "thread " + cell_text(cell, grid), number_text(detail), renderer);
    if (program) {
      problem.span = site.span;
      lower::locate(*program, problem);
    }
    if (site.cause == Cause::LoopCut) throw DeviceError{problem};
    throw CallError{problem};
  }
};

/// Its one ticket is for the sites. The details were written with them, and are read only after a fault.
class StatusFormCheck final : public Completion {
 public:
  StatusFormCheck(Watched call, Storage& sites, Storage& details)
      : call_(std::move(call)), layout_(sites.type().layout), details_(details) {
    tickets.emplace_back(sites);
  }

  void complete(Pending& pending) override {
    Host& host = call_.backend.host;
    const HostValue codes = *tickets.front().cells(pending.visit);
    const int position = host.find_nonzero(codes, layout_);
    if (position < 0) return;
    call_.raise(host.get(codes, position), cell_at(position, layout_),
                host.get(*details_.cells(pending.visit), position));
  }

 private:
  Watched call_;
  ir::Layout layout_;
  Ticket details_;
};

class ReportCheck final : public Confirmation {
 public:
  ReportCheck(Watched call, std::unique_ptr<Receipt> receipt)
      : Confirmation(std::move(receipt)), call_(std::move(call)) {}

 private:
  void explain(const ReportedFault& fault) override {
    const auto [width, height, depth] = call_.grid.size;
    const int row = fault.cell / width;
    call_.raise(fault.site, {fault.cell % width, row % height, row / height}, fault.detail);
  }

  Watched call_;
};

}  // namespace

void launch_watched(Form& form, const ProgramRef& program, const Request& request,
                    std::span<Argument> outputs, Pending& pending, const Problem* refusal) {
  if (!form.compiled().may_fault) return launch(form, request, outputs);
  require_few_enough_cells(request.grid);  // even under a fold, each needs a status or a number
  Backend& backend = form.backend();
  const auto watched = [&](const Form& faulting) {
    return Watched{faulting.compiled().faults, backend, program, request.grid,
                   refusal != nullptr ? *refusal : Problem{}};
  };
  if (!form.needs_status_form()) {
    launch(form, request, outputs);
    return pending.add(std::make_unique<ReportCheck>(watched(form), backend.non_blocking()->receipt(true)));
  }
  Form& status = *form.status_form(request.grid);
  std::array<Argument, 2> status_outputs;
  launch(status, request, status_outputs);
  const auto& [sites, details] = status_outputs;
  pending.add(std::make_unique<StatusFormCheck>(watched(status), *sites.storage, *details.storage),
              ir::padded_length(sites.type().layout));
  pending.visit.go_to(backend);
  launch(form, request, outputs);
}

}  // namespace lockstep::runtime
