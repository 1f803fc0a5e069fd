# With Emscripten this builds the module that the shim imports; with any other compiler, the tests.
# web/scripts/ finds the tools and runs both.
cmake_minimum_required(VERSION 3.24)
project(lockstep LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE)
  # Paths are hashed relative to the checkout, so that every checkout shares one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

# The folder is copied out because its neighbours, the host's C headers, must not reach em++.
find_path(NLOHMANN_INCLUDE_DIR nlohmann/json.hpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${NLOHMANN_INCLUDE_DIR}/nlohmann DESTINATION include)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
include_directories(native)
add_compile_definitions(JSON_NO_IO)
# Constant folding must round each operation, as JavaScript does.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)

# Parsing these would take two thirds of the time of each file.
set(library_headers <algorithm> <array> <bit> <cmath> <deque> <memory> <optional> <span> <string> <unordered_map>
                    <variant> <vector>)

if(NOT EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/native/(gl|webgpu|cpu|bindings)/")
  enable_testing()
  add_subdirectory(tests/native)
  return()
endif()

set(CMAKE_CXX_FLAGS_DEBUG "-O1")
set(CMAKE_EXE_LINKER_FLAGS_DEBUG "--profiling-funcs")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -flto -DNDEBUG")
# Small functions repeat each other more than large ones do, so they gzip smaller.
set(inline_little --one-caller-inline-max-function-size=10)
set(CMAKE_EXE_LINKER_FLAGS_RELEASE
    "-Wl,-mllvm,-inline-threshold=-14950 -sBINARYEN_EXTRA_PASSES=${inline_little} --profiling-funcs")

list(FILTER sources EXCLUDE REGEX "/ir/(engine_math|interpret)")

# Code that never throws needs no unwinding, which would be a fifth of its size.
set(never_throw ${sources})
list(FILTER never_throw INCLUDE REGEX "/native/(ir|analysis|math|passes|glsl|wgsl)/")
list(FILTER never_throw EXCLUDE REGEX "/ir/(layout|validate)")
set(may_throw ${sources})
list(REMOVE_ITEM may_throw ${never_throw})

# What every call runs is built for speed, apart from the link's optimiser, which inlines nothing.
set(every_call ${may_throw})
list(FILTER every_call INCLUDE REGEX "/(bindings/(calls|submit|records|host)|graph/(graph|nodes)|cpu/(backend|memory|module)|ir/layout|\
runtime/(array_type|backend|bands|fits|form|heap|kernel|launch|params|pending|request|storage))\\.cpp")
list(REMOVE_ITEM may_throw ${every_call})

add_executable(lockstep-native)
function(add_part name files)
  add_library(${name} OBJECT ${files})
  target_compile_options(${name} PRIVATE ${ARGN} "SHELL:-Xclang -fno-pch-timestamp")
  target_precompile_headers(${name} PRIVATE ${library_headers})
  target_link_libraries(lockstep-native PRIVATE ${name})
endfunction()
add_part(never_throw "${never_throw}" -fno-exceptions)
add_part(may_throw "${may_throw}" -fwasm-exceptions)
add_part(every_call "${every_call}" -fwasm-exceptions "$<$<CONFIG:Release>:-O2;-fno-lto>")

file(GLOB js_libraries CONFIGURE_DEPENDS native/*/*.js)
list(TRANSFORM js_libraries PREPEND --js-library= OUTPUT_VARIABLE js_library_options)

set_target_properties(lockstep-native PROPERTIES SUFFIX .cjs LINK_DEPENDS "${js_libraries}")

target_link_options(lockstep-native PRIVATE
  --no-entry -Wl,--wrap=strtod,--wrap=snprintf -lembind -fwasm-exceptions ${js_library_options}
  # One synchronous factory that evaluates no text. web/scripts/bundle.js embeds the WebAssembly.
  -sMODULARIZE -sWASM_ASYNC_COMPILATION=0 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
  # The glue for 'web' uses nothing that a worker or Node lacks, and imports nothing that a bundler would chase.
  -sENVIRONMENT=web -sASSERTIONS=0
  # Jest's jsdom has no TextDecoder, which -Oz would take for granted.
  -sTEXTDECODER=1
  -sMIN_WEBGL_VERSION=1 -sMAX_WEBGL_VERSION=2
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0
  -sEXPORTED_RUNTIME_METHODS=GL,HEAPF64,stackSave,stackRestore
  -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINITIAL_HEAP=4MB
  # Binaryen 121 is right for these flags, though Emscripten 4.0.9 names a later one.
  -Wno-version-check)

# In the order of their names, like functions stand within gzip's window. The names then go, but for a
# copy to profile with.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  execute_process(COMMAND em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  add_custom_command(TARGET lockstep-native POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy lockstep-native.wasm lockstep-native.named.wasm
    COMMAND ${binaryen}/bin/wasm-opt lockstep-native.wasm -o lockstep-native.wasm
            --enable-bulk-memory --enable-exception-handling --enable-multivalue --enable-nontrapping-float-to-int
            --enable-reference-types --enable-sign-ext
            ${inline_little} -Oz --converge --reorder-functions-by-name --strip-debug)
endif()
