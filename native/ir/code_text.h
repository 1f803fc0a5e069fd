#pragma once

#include <string>

namespace lockstep::ir {

/// The source of a shader, as a printer writes it: a line at a time, in nested braces.
class CodeText {
 public:
  void line(const std::string& code) { text += std::string(2 * depth_, ' ') + code + "\n"; }

  void open(const std::string& heading) {
    line(heading + " {");
    ++depth_;
  }

  void close() {
    --depth_;
    line("}");
  }

  [[nodiscard]] size_t depth() const { return depth_; }

  std::string text;

 private:
  size_t depth_ = 0;
};

}  // namespace lockstep::ir
