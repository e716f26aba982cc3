#pragma once

#include <cstdint>

// How Weft calls a Verilated block that it has compiled into a shared library. This file and
// bridge.cpp are built into the program as text, and compiled with each block.
//
// Pins cross in arrays of 64-bit words. Each starts a new word, and has its low word first.
namespace weft::bridge {

struct Evaluation {
  bool outputs_changed;
  const char* stopped;  ///< null, or why the RTL stopped the simulation
};

struct BlockApi {
  /// `settings` has the inputs that never change.
  void* (*create)(const char* instance_name, const std::uint64_t* settings);
  void (*destroy)(void* instance);

  /// What $time gives in every instance.
  void (*set_time)(std::uint64_t time);

  /// `pins` has the inputs, which are read, and then the outputs, which are written.
  Evaluation (*eval)(void* instance, bool clock, bool reset_n, std::uint64_t* pins);
};

}  // namespace weft::bridge

extern "C" const weft::bridge::BlockApi* weft_block_api();
