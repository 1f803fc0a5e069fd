# One GoogleTest executable for each folder of tests here, and one executable for each fuzz target.
option(LOCKSTEP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" ON)
option(LOCKSTEP_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)

if(LOCKSTEP_SANITIZE)
  add_compile_options(-g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(LOCKSTEP_FUZZ)
  add_compile_options(-O1 -fsanitize=fuzzer-no-link)
endif()

include(FetchContent)
include(GoogleTest)
FetchContent_Declare(googletest
  GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG v1.14.0 FIND_PACKAGE_ARGS NAMES GTest)
FetchContent_MakeAvailable(googletest)

add_library(lockstep STATIC ${sources})
include_directories(.)

file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB folder_sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${folder_sources})
  target_link_libraries(${folder}_tests PRIVATE lockstep GTest::gmock_main)
  gtest_discover_tests(${folder}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endforeach()

add_executable(interpret_kernel ../differential/interpret_kernel.cpp)
target_link_libraries(interpret_kernel PRIVATE lockstep)

file(GLOB fuzzers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/fuzz fuzz/*_fuzzer.cpp)
list(TRANSFORM fuzzers REPLACE "_fuzzer.cpp" "")
foreach(name IN LISTS fuzzers)
  add_executable(${name}_fuzzer fuzz/${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE lockstep)
  if(LOCKSTEP_FUZZ)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name}_fuzzer PRIVATE fuzz/replay.cpp)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS fuzz/corpus/${name}/*)
  add_test(NAME Corpus.${name} COMMAND ${name}_fuzzer ${corpus})
endforeach()
