// ANGLE loads this as d3dcompiler_47.dll. It hands each shader to Microsoft's compiler unchanged, and keeps a
// record of the call for fxc-calls.js.
#define COBJMACROS
#include <d3dcommon.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define EXPORTED __declspec(dllexport)

typedef struct Record {
  struct Record* next;
  char text[];
} Record;

// ANGLE may compile on several threads.
static SRWLOCK records_lock = SRWLOCK_INIT;
static Record* records;

static void* microsofts(const char* name) { return (void*)GetProcAddress(LoadLibraryA("fxc.dll"), name); }

/// The processor's time for this thread, which a busy machine does not stretch as it does the clock's.
static double seconds_used(void) {
  FILETIME created, ended, kernel, user;
  GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
  const double high = (double)kernel.dwHighDateTime + user.dwHighDateTime;
  const double low = (double)kernel.dwLowDateTime + user.dwLowDateTime;
  return (high * 0x1p32 + low) * 100e-9;
}

static const char* text_of(ID3DBlob* blob) { return blob ? ID3D10Blob_GetBufferPointer(blob) : ""; }

static void keep(const char* profile, double seconds, const char* messages, const char* assembly,
                 const char* hlsl, size_t hlsl_length) {
  const size_t size = strlen(profile) + strlen(messages) + strlen(assembly) + hlsl_length + 64;
  Record* record = malloc(sizeof(Record) + size);
  if (!record) abort();
  snprintf(record->text, size, "%s\f%.2f\f%s\f%s\f%.*s", profile, seconds, messages, assembly,
           (int)hlsl_length, hlsl);

  AcquireSRWLockExclusive(&records_lock);
  record->next = records;
  records = record;
  ReleaseSRWLockExclusive(&records_lock);
}

/// Removes a record and returns it, or null. Form feeds part its profile, seconds, messages, assembly and
/// HLSL. The text lasts until the next call.
EXPORTED const char* take_fxc_record(void) {
  static Record* taken;
  free(taken);
  AcquireSRWLockExclusive(&records_lock);
  taken = records;
  if (taken) records = taken->next;
  ReleaseSRWLockExclusive(&records_lock);
  return taken ? taken->text : NULL;
}

EXPORTED HRESULT WINAPI D3DDisassemble(const void* code, SIZE_T length, UINT flags, const char* comment,
                                       ID3DBlob** text) {
  __typeof__(D3DDisassemble)* disassemble = microsofts("D3DDisassemble");
  return disassemble(code, length, flags, comment, text);
}

EXPORTED HRESULT WINAPI D3DCompile(const void* hlsl, SIZE_T length, const char* file, const void* macros,
                                   void* includes, const char* entry, const char* profile, UINT flags,
                                   UINT effect_flags, ID3DBlob** code, ID3DBlob** messages) {
  __typeof__(D3DCompile)* compile = microsofts("D3DCompile");
  const double start = seconds_used();
  const HRESULT result =
      compile(hlsl, length, file, macros, includes, entry, profile, flags, effect_flags, code, messages);
  const double seconds = seconds_used() - start;

  ID3DBlob* assembly = NULL;
  if (SUCCEEDED(result)) {
    D3DDisassemble(ID3D10Blob_GetBufferPointer(*code), ID3D10Blob_GetBufferSize(*code), 0, NULL, &assembly);
  }
  keep(profile, seconds, text_of(messages ? *messages : NULL), text_of(assembly), hlsl, length);
  if (assembly) ID3D10Blob_Release(assembly);
  return result;
}
