#include "lower/copy_check.h"

#include <algorithm>

#include "base/errors.h"
#include "lower/limits.h"

namespace lockstep::lower {
namespace {

constexpr int kStale = -1;
constexpr int64_t kMaxWork = int64_t{100} * kMaxSteps;

/// `object` may be the same JavaScript object as `twin`, or, if that is kStale, may have missed a write.
struct Claim {
  int object = 0;
  int twin = 0;
  const Event* copy = nullptr;  // the one to blame
};

/// Iterates the claims that may hold at each label to a fixed point.
class Checker {
 public:
  explicit Checker(const std::vector<Event>& events) : events_(events) {
    for (const Event& event : events) labels_.resize(std::max<size_t>(labels_.size(), event.subject + 1));
  }

  std::optional<ObservedCopy> run() {
    do {
      grew_ = false;
      now_.clear();
      for (const Event& event : events_) {
        if (const Claim* stale = apply(event)) return ObservedCopy{event.span, stale->copy->span};
      }
    } while (grew_);
    return std::nullopt;
  }

 private:
  /// Gives the claim that a read offends, if any.
  const Claim* apply(const Event& event) {
    switch (event.kind) {
      case Event::Kind::Create: forget(event.subject); break;
      case Event::Kind::Copy: copy(event); break;
      case Event::Kind::Read: return find(now_, event.subject, kStale);
      case Event::Kind::Write:
        for (const Claim& claim : about(event.subject)) {
          if (claim.twin != kStale) add(now_, {claim.twin, kStale, claim.copy});
        }
        break;
      case Event::Kind::Label:
        flow_into(labels_[event.subject]);
        now_ = labels_[event.subject];
        break;
      case Event::Kind::Fork:
      case Event::Kind::Jump:
        grew_ |= flow_into(labels_[event.subject]);
        if (event.kind == Event::Kind::Jump) now_.clear();
        break;
    }
    return nullptr;
  }

  void copy(const Event& event) {
    forget(event.subject);
    std::vector<Claim> inherited = about(event.source);
    inherited.push_back({event.source, event.source, &event});
    for (const Claim& claim : inherited) {
      add(now_, {event.subject, claim.twin, claim.copy});
      if (claim.twin != kStale) add(now_, {claim.twin, event.subject, claim.copy});
    }
  }

  void forget(int object) {
    spend(now_.size());
    std::erase_if(now_, [&](const Claim& claim) { return claim.object == object || claim.twin == object; });
  }

  std::vector<Claim> about(int object) {
    spend(now_.size());
    std::vector<Claim> claims;
    for (const Claim& claim : now_) {
      if (claim.object == object) claims.push_back(claim);
    }
    return claims;
  }

  const Claim* find(const std::vector<Claim>& claims, int object, int twin) {
    spend(claims.size());
    for (const Claim& claim : claims) {
      if (claim.object == object && claim.twin == twin) return &claim;
    }
    return nullptr;
  }

  bool add(std::vector<Claim>& claims, const Claim& claim) {
    if (find(claims, claim.object, claim.twin) != nullptr) return false;
    claims.push_back(claim);
    return true;
  }

  bool flow_into(std::vector<Claim>& label) {
    bool grew = false;
    for (const Claim& claim : now_) grew |= add(label, claim);
    return grew;
  }

  void spend(size_t work) {
    work_ += static_cast<int64_t>(work) + 1;
    if (work_ <= kMaxWork) return;
    throw SourceError{"The kernel is too complex: it rebinds and changes too many local arrays", std::nullopt,
                      "change the elements of one array in place"};
  }

  const std::vector<Event>& events_;
  std::vector<std::vector<Claim>> labels_;
  std::vector<Claim> now_;
  bool grew_ = false;
  int64_t work_ = 0;
};

/// Drops the events of objects whose family, as copies link it, is never written or never copied.
std::vector<Event> relevant(const std::vector<Event>& events) {
  std::vector<int> parent;
  for (const Event& event : events) {
    while (static_cast<int>(parent.size()) <= std::max(event.subject, event.source)) {
      parent.push_back(static_cast<int>(parent.size()));
    }
  }
  const auto family = [&](int object) {
    while (parent[object] != object) object = parent[object] = parent[parent[object]];
    return object;
  };
  for (const Event& event : events) {
    if (event.kind == Event::Kind::Copy) parent[family(event.subject)] = family(event.source);
  }

  constexpr int kCopied = 1;
  constexpr int kWritten = 2;
  std::vector<int> traits(parent.size());
  for (const Event& event : events) {
    if (event.kind == Event::Kind::Copy) traits[family(event.subject)] |= kCopied;
    if (event.kind == Event::Kind::Write) traits[family(event.subject)] |= kWritten;
  }
  std::vector<Event> kept;
  for (const Event& event : events) {
    if (event.kind >= Event::Kind::Label || traits[family(event.subject)] == (kCopied | kWritten)) {
      kept.push_back(event);
    }
  }
  return kept;
}

}  // namespace

std::optional<ObservedCopy> find_observed_copy(const std::vector<Event>& events) {
  const std::vector<Event> kept = relevant(events);
  return Checker(kept).run();
}

}  // namespace lockstep::lower
