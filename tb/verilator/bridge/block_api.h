#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// How Weft calls a Verilated block that it has compiled into a shared library. This file and
// bridge.cpp are built into the program as text, and compiled with each block.
namespace weft::bridge {

/// The stream pins that all blocks have. The inputs come first.
enum Pin : std::size_t {
  ValidIn,
  LastIn,
  RouteIn,
  UserIn,
  DataIn,
  ReadyIn,
  ValidOut,
  LastOut,
  RouteOut,
  UserOut,
  DataOut,
  ReadyOut,
  PinCount,
};

struct Evaluation {
  bool outputs_changed;
  const char* stopped;  ///< null, or why the RTL stopped the simulation
};

struct BlockApi {
  /// Pins cross in one array of 64-bit words. Pin p fills those from first_word[p] up to
  /// first_word[p + 1], low word first.
  std::array<std::size_t, PinCount + 1> first_word;

  void* (*create)(const char* instance_name);
  void (*destroy)(void* instance);

  /// Reads the input pins, evaluates, and writes the output pins.
  Evaluation (*eval)(void* instance, bool clock, bool reset_n, std::uint64_t* pins);
};

}  // namespace weft::bridge

extern "C" const weft::bridge::BlockApi* weft_block_api();
