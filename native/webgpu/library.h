#pragma once

#include <cstdint>

#include "ir/layout.h"
#include "runtime/host.h"

// The calls to WebGPU, from the JavaScript of this folder. Its objects are host values:
//
// - A *source* gives devices, and a *link* is one of them, which may not have opened yet. Both are the shim's
//   (web/src/engine/webgpu-source.ts).
// - A *batch* is one command buffer, and the writes that come before it. Batches reach the device in order,
//   each as soon as the device is open and its shaders are compiled, so none of these functions waits.
// - A *block* is a GPUBuffer, and a *shader* a pipeline. Each is made when a batch first needs it.
//
// What goes wrong is noted in the batch. Only `upload` throws, for a bad item.

namespace lockstep::webgpu {

/// What is known of a device once it is open.
struct Facts {
  double most_bytes;  ///< in a buffer that can be bound
  int most_bindings;  ///< of storage buffers
  int is_software;
};

extern "C" {

/// The link to use now: a new value if that is not `known`, and otherwise `known`.
runtime::HostValue lockstep_webgpu_link(runtime::HostValue source, runtime::HostValue known);
bool lockstep_webgpu_facts(runtime::HostValue link, Facts* facts);

/// Of a link or a batch. `lockstep_webgpu_failure` gives the text, for `Host::describe`; it is new.
bool lockstep_webgpu_has_failed(runtime::HostValue link_or_batch);
runtime::HostValue lockstep_webgpu_failure(runtime::HostValue link_or_batch);
runtime::HostValue lockstep_webgpu_renderer(runtime::HostValue link);

runtime::HostValue lockstep_webgpu_new_block(runtime::HostValue link, double bytes, int usage);

/// Frees it once the batches so far have been submitted.
void lockstep_webgpu_free_block(runtime::HostValue block);

/// One that `draws` has the entry points `corner` and `pixel`. Any other has `main`.
runtime::HostValue lockstep_webgpu_new_shader(const char* code, bool draws);

runtime::HostValue lockstep_webgpu_begin(runtime::HostValue link);

/// Whether it has failed already, or must wait for an earlier one.
bool lockstep_webgpu_is_held_up(runtime::HostValue batch);

/// Ends the batch. `uniforms` is the block that its dispatches take their uniforms from.
void lockstep_webgpu_submit(runtime::HostValue batch, runtime::HostValue uniforms);

/// Gives the host a promise that settles once the batch is done.
void lockstep_webgpu_expect(runtime::HostValue batch);

/// Whether the device has said what it makes of the batch and of all before it, and their reads have arrived.
bool lockstep_webgpu_is_done(runtime::HostValue batch);

// These two write before any command of the batch runs.

void lockstep_webgpu_write(runtime::HostValue batch, runtime::HostValue block, const void* data, int bytes);
void lockstep_webgpu_upload(runtime::HostValue batch, runtime::HostValue block, runtime::HostValue array,
                            ir::Format format, int pitch);

// Commands.

/// Gives false if `array` is not pictures that a browser holds.
bool lockstep_webgpu_copy_pictures(runtime::HostValue batch, runtime::HostValue block,
                                   runtime::HostValue array, int width, int height);
void lockstep_webgpu_clear(runtime::HostValue batch, runtime::HostValue block);
void lockstep_webgpu_copy(runtime::HostValue batch, runtime::HostValue source, runtime::HostValue target,
                          double target_offset, double bytes);

/// Gives new cells, which have the first `bytes` of `staging` once the batch is done.
runtime::HostValue lockstep_webgpu_receive(runtime::HostValue batch, runtime::HostValue staging,
                                           ir::Format format, double bytes);

/// Holds the batch back until the shader is compiled.
void lockstep_webgpu_compile(runtime::HostValue batch, runtime::HostValue shader);

/// Binding 0 is `uniform_bytes` of the batch's uniforms from `uniform_offset`, and `blocks` follow it.
struct Bindings {
  int uniform_offset;
  int uniform_bytes;
  const runtime::HostValue* blocks;
  int count;
};

void lockstep_webgpu_dispatch(runtime::HostValue batch, runtime::HostValue shader, const Bindings* bindings,
                              int columns, int rows);

/// Draws one triangle on the canvas of `context`, a GPUCanvasContext.
void lockstep_webgpu_draw(runtime::HostValue batch, runtime::HostValue shader, const Bindings* bindings,
                          runtime::HostValue context);

/// Ends the command buffer here, and starts another.
void lockstep_webgpu_flush(runtime::HostValue batch);
}

}  // namespace lockstep::webgpu
