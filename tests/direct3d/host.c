// A Windows program that calls ANGLE's functions for whoever writes to its standard input. wire.js is the
// other end, and describes the messages.
#include <fcntl.h>
#include <io.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { kMostArguments = 11, kPipeBuffer = 1 << 16 };
enum Passing { kWord, kBytes, kBytesToFill, kListOfOneString };
enum Reply { kNothing, kResult, kString };

typedef uint64_t Word;

// On x64 the caller clears the stack, so a function of fewer integers and pointers may be called as this.
typedef Word (*Function)(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word);

typedef struct {
  Word passing;
  Word value;  ///< or the number of `bytes`
  char* bytes;
} Argument;

/// Ends at once: ANGLE's threads may hold locks that an orderly exit would wait for.
static void quit(int status) { TerminateProcess(GetCurrentProcess(), status); }

static void fail(const char* problem, const char* subject) {
  fprintf(stderr, "%s %s\n", problem, subject);
  fflush(stderr);
  quit(1);
}

static void receive(void* to, size_t size) {
  if (fread(to, 1, size, stdin) != size) quit(0);
}

static Word receive_word(void) {
  Word word = 0;
  receive(&word, sizeof word);
  return word;
}

static Argument receive_argument(void) {
  Argument argument = {0};
  argument.passing = receive_word();
  argument.value = receive_word();
  if (argument.passing == kWord) return argument;
  argument.bytes = calloc(argument.value + 1, 1);  // the extra zero ends a string
  if (!argument.bytes) fail("Out of memory for", "an argument");
  receive(argument.bytes, argument.value);
  return argument;
}

static Word word_of(const Argument* argument) {
  if (argument->passing == kWord) return argument->value;
  return argument->passing == kListOfOneString ? (Word)&argument->bytes : (Word)argument->bytes;
}

static Function find(const char* name) {
  static const char* const kLibraries[] = {"libGLESv2.dll", "libEGL.dll", "d3dcompiler_47.dll", "msvcrt.dll"};
  static HMODULE loaded[ARRAYSIZE(kLibraries)];
  for (size_t i = 0; i < ARRAYSIZE(kLibraries); ++i) {
    if (!loaded[i]) loaded[i] = LoadLibraryA(kLibraries[i]);
    if (!loaded[i]) fail("Cannot load", kLibraries[i]);
    const FARPROC function = GetProcAddress(loaded[i], name);
    if (function) return (Function)(void*)function;
  }
  fail("No library has the function", name);
  return NULL;
}

static void send_reply(Word reply, Word result, const Argument* arguments) {
  const char* text = reply == kString ? (const char*)result : NULL;
  if (text) result = strlen(text);
  fwrite(&result, sizeof result, 1, stdout);
  if (text) fwrite(text, 1, result, stdout);
  for (int i = 0; i < kMostArguments; ++i) {
    if (arguments[i].passing == kBytesToFill) fwrite(arguments[i].bytes, 1, arguments[i].value, stdout);
  }
  fflush(stdout);
}

static void serve_one_call(void) {
  const Word reply = receive_word();
  const Word count = receive_word();
  const Argument name = receive_argument();
  if (count > kMostArguments) fail("Too many arguments for", name.bytes);

  Argument arguments[kMostArguments] = {0};
  Word w[kMostArguments] = {0};
  for (Word i = 0; i < count; ++i) {
    arguments[i] = receive_argument();
    w[i] = word_of(&arguments[i]);
  }
  const Word result = find(name.bytes)(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10]);
  if (reply != kNothing) send_reply(reply, result, arguments);

  for (Word i = 0; i < count; ++i) free(arguments[i].bytes);
  free(name.bytes);
}

int main(void) {
  SetErrorMode(SEM_NOGPFAULTERRORBOX);  // a crash must end the program, not wait for a click
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  setvbuf(stdin, NULL, _IOFBF, kPipeBuffer);
  setvbuf(stdout, NULL, _IOFBF, kPipeBuffer);
  for (;;) serve_one_call();
}
