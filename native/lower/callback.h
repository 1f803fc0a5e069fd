#pragma once

namespace lockstep::lower {

template <typename Signature>
class Callback;

/// A lambda passed down the stack. Unlike std::function it owns nothing, and costs little code.
template <typename Result, typename... Arguments>
class Callback<Result(Arguments...)> {
 public:
  template <typename Lambda>
  Callback(const Lambda& lambda)  // NOLINT(google-explicit-constructor)
      : lambda_(&lambda), invoke_([](const void* erased, Arguments... arguments) -> Result {
          return (*static_cast<const Lambda*>(erased))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return invoke_(lambda_, arguments...); }

 private:
  const void* lambda_;
  Result (*invoke_)(const void*, Arguments...);
};

using Action = Callback<void()>;

}  // namespace lockstep::lower
