#pragma once

#include <GLES3/gl3.h>
#include <emscripten/val.h>

#include "ir/layout.h"
#include "runtime/host.h"

// What Emscripten's GL layer cannot do, from the JavaScript of this folder. Each acts on the current context,
// unless it is given one. Any of them may throw a JavaScript error, which unwinds the C++ stack.

extern "C" {

/// Registers a context that was made in JavaScript, and gives its handle.
int lockstep_gl_adopt(emscripten::EM_VAL context, int version);
void lockstep_gl_make_current(int handle);
void lockstep_gl_abandon(int handle);

/// How many times the context has been lost, or -1 while it is.
int lockstep_gl_losses();

/// Takes an object of a lost context out of Emscripten's tables. To delete it would be a GL error.
void lockstep_gl_forget(GLuint name);

// Work is checked in batches, because asking for an error waits for the driver. An error flag does not say
// which call raised it, so it condemns all that its batch wrote.

/// The number of the open batch, which now has work in it.
int lockstep_gl_join_batch();

/// Closes the open batch, and gives its error or GL_NO_ERROR. With no work in it, the driver is not asked.
GLenum lockstep_gl_close_batch();

/// Closes `batch` if it is still open, unless others may have raised flags since.
void lockstep_gl_judge_batch(int batch);
bool lockstep_gl_was_refused(int handle, int batch);

/// Notes that others may raise error flags from now on. The open batch cannot be judged, and so will pass.
void lockstep_gl_share_errors(int handle);

bool lockstep_gl_enable_extension(const char* name);
emscripten::EM_VAL lockstep_gl_renderer();
emscripten::EM_VAL lockstep_gl_texture_object(GLuint name);

/// Sets all fixed-function state as our draws need it, with `triangle` as attribute 0. With `borrow`, notes
/// what was there, and also the bindings that we may change, for `lockstep_gl_give_back`.
void lockstep_gl_take_over(GLuint triangle, bool borrow);

/// The same for the active texture unit, before we first bind to it.
void lockstep_gl_take_unit(int unit);
void lockstep_gl_give_back();

/// Unbinds our vertex array object, so that others cannot change it. Taking over binds it again.
void lockstep_gl_hide_attributes(int handle);

/// glDrawBuffers of the first `count` attachments. Emscripten's would patch a caller's WebGL1 context.
void lockstep_gl_draw_buffers(int count);

/// Fills the bound texture. `by_rows` says that it is laid out as an image is, a row to a row.
void lockstep_gl_upload(lockstep::runtime::HostValue array, lockstep::ir::Format format, GLenum channels,
                        GLenum type, int width, int height, int pitch, bool by_rows);

lockstep::runtime::HostValue lockstep_gl_new_cells(lockstep::ir::Format format, double bytes);

/// Reads `rows` rows of the bound framebuffer, from `from_row`, into every `step`th row of `array` from
/// `to_row`. Gives false if the context failed to. A `step` above 1 needs WebGL2.
bool lockstep_gl_read(lockstep::runtime::HostValue array, GLenum channels, GLenum type, int width,
                      int from_row, int rows, int to_row, int step);

/// Reads all of the bound framebuffer into the module's memory. `type` is GL_FLOAT or GL_UNSIGNED_BYTE.
void lockstep_gl_read_into(void* texels, GLenum type, int width, int height);

/// Starts to read the bound framebuffer through a pixel buffer, and gives the read's number. The host gets a
/// promise that settles when a fence says that it has arrived. WebGL2 only.
int lockstep_gl_begin_read(GLenum channels, GLenum type, int width, int height);

/// Ends that read, into `cells` if there are any. Gives false if the context failed to.
bool lockstep_gl_end_read(int read, lockstep::runtime::HostValue cells);

/// Gives the host a promise that settles when the program has linked, or false if the browser cannot tell.
bool lockstep_gl_promise_link(GLuint program);
}
