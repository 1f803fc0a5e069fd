#include "gl/program.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/errors.h"
#include "glsl/print.h"

namespace lockstep::gl {
namespace {

GLuint attach_shader(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  return shader;
}

/// The first complaint in a driver's log, less its place: that is in text which the user never wrote.
std::string first_complaint(GLuint program, GLuint shader) {
  std::array<char, 400> log = {};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  if (log[0] == 0) glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  std::string_view line = log.data();
  line = line.substr(0, line.find('\n'));
  if (line.starts_with("ERROR:"))
    line.remove_prefix(std::min(line.find_first_not_of("EROR: 0123456789"), line.size()));
  return std::string(line);
}

}  // namespace

Program::Program(Context& context, std::string code, std::span<const compile::InputUse> inputs,
                 std::string vertex_code)
    : Executable(std::move(code)),
      context_(context),
      vertex_code_(std::move(vertex_code)),
      inputs_(inputs.begin(), inputs.end()) {
  if (vertex_code_.empty()) vertex_code_ = glsl::vertex_shader(context.language());
  start_linking();
}

Program::~Program() { release(); }

bool Program::promise_ready() {
  return generation_ == context_.generation() && fragment_ != 0 && lockstep_gl_promise_link(name_);
}

void Program::wait() {
  if (generation_ != context_.generation()) {
    release();
    start_linking();
  }
  if (fragment_ != 0) finish_linking();
}

void Program::use() {
  wait();
  if (!has_drawn_) context_.check();  // so that a refusal of the first draw spoils nothing else
  lockstep_gl_join_batch();
  context_.use_program(name_);
}

void Program::draw(const runtime::Band& band) {
  context_.set_viewport(band);
  if (viewport_.location >= 0) {
    set(viewport_,
        {float_word(band.column), float_word(band.row), float_word(band.columns), float_word(band.rows)},
        false);
  }
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Program::check_first_draw() {
  if (!has_drawn_) context_.check("this kernel's draw");
  has_drawn_ = true;
}

void Program::start_linking() {
  generation_ = context_.generation();
  name_ = glCreateProgram();
  const GLuint vertex = attach_shader(name_, GL_VERTEX_SHADER, vertex_code_.c_str());
  fragment_ = attach_shader(name_, GL_FRAGMENT_SHADER, code.c_str());
  glBindAttribLocation(name_, 0, "corner");
  glLinkProgram(name_);
  glDeleteShader(vertex);
}

void Program::finish_linking() {
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) {
    const std::string complaint = first_complaint(name_, fragment_);
    release();
    if (!context_.still_has(context_.generation())) throw_context_lost();
    if (complaint.empty()) {
      throw DeviceError{{.message = "The GPU's driver refused this kernel, and gave no reason",
                         .hint = "the GPU may be resetting, so try again; else split the kernel"}};
    }
    throw DeviceError{{.message = "The GPU's driver refused this kernel: " + complaint,
                       .hint = "check any native GLSL; else the kernel is too complex here, so split it"}};
  }

  glDeleteShader(std::exchange(fragment_, 0));
  context_.use_program(name_);
  const auto locate = [this](const std::string& name) { return glGetUniformLocation(name_, name.c_str()); };
  // headless-gl sets a whole array only through the name of its first item.
  floats_ = {locate("floats[0]")};
  ints_ = {locate("ints[0]")};
  viewport_ = {locate("viewport")};
  has_drawn_ = false;
  arrays_.assign(inputs_.size(), {});
  int unit = 0;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    const std::string name = "a" + std::to_string(i);
    if (inputs_[i] == compile::InputUse::Buffer) glUniform1i(locate(name), unit++);
    if (inputs_[i] == compile::InputUse::Uniforms) arrays_[i].location = locate(name + "[0]");
  }
}

void Program::release() {
  if (context_.still_has(generation_)) {
    glDeleteShader(fragment_);
    glDeleteProgram(name_);
  } else {
    lockstep_gl_forget(fragment_);
    lockstep_gl_forget(name_);
  }
  name_ = fragment_ = 0;
  generation_ = -1;
}

void Program::set(Uniform& uniform, const runtime::Words& words, bool integers) {
  if (uniform.location < 0 || uniform.words == words) return;
  uniform.words = words;
  const auto vectors = static_cast<GLsizei>(words.size() / ir::kLanes);
  if (integers) {
    glUniform4iv(uniform.location, vectors, words.data());
  } else {
    glUniform4fv(uniform.location, vectors, reinterpret_cast<const GLfloat*>(words.data()));
  }
}

}  // namespace lockstep::gl
