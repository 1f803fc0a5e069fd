#pragma once

#include <optional>
#include <string_view>

#include "ir/function.h"

// Lets a test see each pass at work within a real compile. A build without assertions has none of it.

#ifdef NDEBUG
#define LOCKSTEP_PASS(fn)
#else

/// The first statement of every pass.
#define LOCKSTEP_PASS(fn) const ObservedPass observed(__func__, fn)

namespace lockstep::passes {

/// While it lives, it is told of each pass that ends on its thread.
class Observer {
 public:
  Observer() { current_ = this; }
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() { current_ = nullptr; }

  virtual void saw(std::string_view pass, const ir::Function& before, const ir::Function& after) = 0;

 private:
  friend class ObservedPass;
  static inline thread_local Observer* current_ = nullptr;
};

class ObservedPass {
 public:
  ObservedPass(const char* name, const ir::Function& fn) : name_(name), fn_(fn) {
    if (Observer::current_ != nullptr) before_ = fn;
  }
  ObservedPass(const ObservedPass&) = delete;
  ObservedPass& operator=(const ObservedPass&) = delete;
  ~ObservedPass() {
    if (before_) Observer::current_->saw(name_, *before_, fn_);
  }

 private:
  const char* name_;
  const ir::Function& fn_;
  std::optional<ir::Function> before_;
};

}  // namespace lockstep::passes

#endif
