weft_add_layer(fast
  SOURCES bus_engine.cpp credit_wires.cpp fast_engine.cpp instruction_sets.cpp lane_engine.cpp
          lane_probe.cpp router_engine.cpp wiring.cpp
  PUBLIC weft::engine
  PRIVATE weft::logic hwy::hwy)

# The block logic is ordinary templates, so it is compiled for an instruction set by compiling the
# whole kernel with that set's flags. instruction_sets.cpp picks one at run time.
function(weft_add_kernel name)
  add_library(weft_kernel_${name} OBJECT kernel.cpp)
  target_compile_options(weft_kernel_${name} PRIVATE ${ARGN})
  target_compile_definitions(weft_kernel_${name} PRIVATE
    HWY_COMPILE_ONLY_STATIC WEFT_INSTRUCTION_SET=${name} WEFT_INSTRUCTION_SET_NAME="${name}")
  target_include_directories(weft_kernel_${name} PRIVATE ${WEFT_INCLUDE_ROOT}/fast)
  target_link_libraries(weft_kernel_${name} PRIVATE weft::logic weft::topology hwy::hwy)
  # Linked first, the portable copy of an inline function is the one that every kernel shares.
  target_sources(weft_fast PRIVATE $<TARGET_OBJECTS:weft_kernel_${name}>)
endfunction()

weft_add_kernel(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  weft_add_kernel(sse4 -march=westmere -maes -mtune=generic)
  weft_add_kernel(avx2 -march=haswell -maes -mtune=generic)
  weft_add_kernel(avx512 -march=skylake-avx512 -mtune=generic)
  target_compile_definitions(weft_fast PRIVATE WEFT_X86_KERNELS)
endif()
