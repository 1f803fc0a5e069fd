#include "gl/transfer.h"

#include "base/errors.h"

namespace lockstep::gl {

Transfer::Transfer(Context& context, Texture& texture, runtime::Host& host)
    : context_(context),
      generation_(context.generation()),
      cells_(texture.shape().new_cells(host)),
      batch_(lockstep_gl_join_batch()),
      read_(texture.begin_read()) {}

Transfer::~Transfer() {
  if (has_ended_) return;
  context_.make_current();
  lockstep_gl_end_read(read_, runtime::kNoHostValue);
}

runtime::HostRef Transfer::take() {
  context_.make_current();
  has_ended_ = true;
  const bool is_read = lockstep_gl_end_read(read_, *cells_);
  if (context_.still_has(generation_)) {
    lockstep_gl_judge_batch(batch_);
    if (context_.was_refused(batch_)) throw DeviceError{{"The GPU's driver refused a draw or an upload"}};
    if (is_read) return std::move(cells_);
  }
  throw DeviceError{{"The WebGL context was lost before the result could be read"}};
}

}  // namespace lockstep::gl
