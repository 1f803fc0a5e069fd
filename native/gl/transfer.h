#pragma once

#include "gl/texture.h"
#include "runtime/backend.h"

namespace lockstep::gl {

/// A texture on its way to the host, through a pixel buffer. WebGL2 only.
class Transfer final : public runtime::Transfer {
 public:
  Transfer(Context& context, Texture& texture, runtime::Host& host);
  ~Transfer() override;

  runtime::HostRef take() override;

 private:
  Context& context_;
  int generation_;
  runtime::HostRef cells_;
  int batch_;
  int read_;
  bool has_ended_ = false;
};

}  // namespace lockstep::gl
