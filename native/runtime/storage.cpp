#include "runtime/storage.h"

#include <algorithm>
#include <cmath>

#include "analysis/range.h"
#include "base/errors.h"
#include "ir/evaluate.h"
#include "ir/text.h"

namespace lockstep::runtime {
namespace {

/// Scattering one element costs about as much as uploading this many.
constexpr int kUploadsPerEdit = 32;

/// A storage this small is sent whole, whatever changed.
constexpr int kSmall = 1 << 14;

double converted(double value, ir::Element element) {
  if (!ir::is_integer(element)) return ir::narrow(ir::Kind::Float, value, element == ir::Element::Float64);
  const int32_t bits = ir::to_int32(value);
  if (element == ir::Element::Uint8) return static_cast<uint8_t>(bits);
  return element == ir::Element::Uint32 ? static_cast<double>(static_cast<uint32_t>(bits)) : bits;
}

}  // namespace

void require_exact(double whole, const ir::Target& target) {
  if (target.has_integers() || std::abs(whole) <= analysis::kExactFloat) return;
  throw CallError{{.message = ir::number_text(whole) +
                              " would lose bits: it is beyond the 24 bits that WebGL1 holds exactly",
                   .hint = "modes 'webgl2' and 'cpu' have 32-bit integers",
                   .is_range_error = true}};
}

void Storage::settle_on(Backend& backend, ir::Precision precision) {
  if (backend_ != nullptr) return;
  lay_out(type_, backend.target(), precision);
  // The shim goes by the first of a matrix's rows, if that is a Float32Array. The others may be wider.
  if (precision == ir::Precision::Double && type_.layout.format == ir::Format::Float32 &&
      type_.layout.rank > 1)
    type_.layout.format = ir::Format::Float64;
  if (!backend.target().dialect().is_gpu) stagger_rows(type_);
  backend_ = &backend;
}

void Storage::require_contents() const {
  const char* const loss = mirror_ ? nullptr : buffer_->loss();
  if (loss == nullptr) return;
  throw DeviceError{{.message = std::string("The texture's data ") + loss,
                     .hint = "run the kernel that made it again; for a device array, into a new one"}};
}

void Storage::reserve() {
  if (!mirror_) return require_contents();
  if (buffer_ && buffer_->loss() == nullptr) return;
  buffer_ = backend_->allocate(type_, Backend::Contents::Any);
  is_unsent_ = true;
}

const BufferRef& Storage::buffer() {
  reserve();
  // Nothing is marked as sent until all of it is: the host throws on meeting a bad item.
  if (is_unsent_) {
    backend_->upload(*mirror_, *buffer_);
  } else if (!edits_.empty()) {
    send_edits();
  }
  is_unsent_ = false;
  edits_.clear();
  return buffer_;
}

const Words& Storage::words() {
  if (words_.empty()) {
    Words words(static_cast<size_t>(ir::padded_length(type_.layout)));
    backend_->host.pack_words(*mirror_, type_.layout, words.data());
    words_ = std::move(words);
  }
  return words_;
}

void Storage::check_rows() {
  if (!has_even_rows_ && type_.layout.rank > 1) backend_->host.check_rows(*mirror_);
  has_even_rows_ = true;
}

HostValue Storage::mirror() {
  if (mirror_) return *mirror_;
  const Visit visit(*backend_);
  require_contents();
  mirror_ = backend_->download(*buffer_, kNoHostValue);
  for (const auto [position, value] : edits_) backend_->host.set(*mirror_, position, value);
  return *mirror_;
}

void Storage::offer_mirror(HostRef cells, unsigned version) {
  if (!mirror_ && version == version_) mirror_ = std::move(cells);
}

void Storage::set(int position, double value) {
  value = converted(value, type_.element);
  if (ir::is_integer(type_.element)) require_exact(value, backend_->target());
  if (!mirror_ && !has_room_for_edit() && backend_->non_blocking() != nullptr) {
    const Visit visit(*backend_);
    buffer();  // which sends the edits, since no mirror can be had
  }
  if (has_room_for_edit()) {
    edits_.push_back({position, value});
    ++version_;
  } else {
    mirror();
    note_mirror_written();
  }
  if (mirror_) backend_->host.set(*mirror_, position, value);
}

HostRef Storage::note_buffer_written() {
  ++version_;
  return std::move(mirror_);
}

void Storage::go_back_to(HostRef mirror, unsigned version) {
  if (version != version_) return;
  mirror_ = std::move(mirror);
  note_mirror_written();
}

void Storage::note_mirror_written() {
  is_unsent_ = true;
  edits_ = {};
  ++version_;
}

bool Storage::has_room_for_edit() const {
  const int length = type_.layout.shape[0];
  if (is_unsent_ || (mirror_ && length <= kSmall)) return false;
  return std::ssize(edits_) < std::max(length, kSmall) / kUploadsPerEdit;
}

void Storage::send_edits() {
  Host& host = backend_->host;
  const auto count = static_cast<int>(edits_.size());
  const HostRef values(host, host.new_cells(type_.element, count));
  std::vector<Move> moves(edits_.size());
  for (int i = 0; i < count; ++i) {
    host.set(*values, i, edits_[i].value);
    moves[i] = {i, edits_[i].position};
  }
  const BufferRef sent =
      backend_->allocate(list_type(type_.element, count, backend_->target()), Backend::Contents::Any);
  backend_->upload(*values, *sent);
  backend_->mover().scatter(*sent, *buffer_, moves);
}

}  // namespace lockstep::runtime
