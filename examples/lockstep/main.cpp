// Runs a SystemC model of examples/switches/beat_crossbar.sv in lockstep with that RTL.
//   build/weft_lockstep_example examples/switches/beat_crossbar.sv
#include <iostream>
#include <systemc>

#include "weft/tb/verify/systemc_dut.h"
#include "weft/tb/verify/verify.h"

namespace {

using namespace sc_core;

class BeatCrossbar : public sc_module {
 public:
  sc_in<bool> clock{"clock"};
  sc_in<bool> reset{"reset"};
  sc_vector<sc_in<bool>> in_valid{"in_valid", 2};
  sc_vector<sc_out<bool>> in_ready{"in_ready", 2};
  sc_vector<sc_in<sc_dt::sc_uint<8>>> in_data{"in_data", 2};
  sc_vector<sc_in<bool>> in_sel{"in_sel", 2};
  sc_vector<sc_out<bool>> out_valid{"out_valid", 2};
  sc_vector<sc_in<bool>> out_ready{"out_ready", 2};
  sc_vector<sc_out<sc_dt::sc_uint<8>>> out_data{"out_data", 2};

  SC_CTOR(BeatCrossbar) {
    SC_METHOD(connect);
    for (int port = 0; port < 2; ++port) {
      sensitive << in_valid[port] << in_data[port] << in_sel[port] << out_ready[port]
                << first_[port];
    }
    SC_METHOD(take_turns);
    sensitive << clock.pos();
  }

 private:
  bool wants(int input, int output) const {
    return in_valid[input] && in_sel[input] == (output == 1);
  }
  int winner(int output) const {
    return wants(first_[output], output) ? first_[output].read() : 1 - first_[output];
  }

  void connect() {
    for (int port = 0; port < 2; ++port) {
      const int chosen = in_sel[port] ? 1 : 0;
      in_ready[port] = out_ready[chosen] && winner(chosen) == port;
      out_valid[port] = wants(0, port) || wants(1, port);
      out_data[port] = in_data[winner(port)];
    }
  }

  void take_turns() {
    for (int output = 0; output < 2; ++output) {
      if (reset) {
        first_[output] = 0;
      } else if (out_valid[output]) {
        first_[output] = out_ready[output] ? 1 - winner(output) : winner(output);
      }
    }
  }

  sc_vector<sc_signal<int>> first_{"first", 2};
};

}  // namespace

int sc_main(int argc, char* argv[]) try {
  weft::DesignSpec spec;
  spec.sources.files = {argv + 1, argv + argc};
  spec.sources.top = "beat_crossbar";
  const weft::Design design{spec, weft::Instruments::On, "weft-out"};

  BeatCrossbar model{"model"};
  weft::SystemcDut reference{design};
  reference.bind("clock", model.clock);
  reference.bind("reset", model.reset);
  reference.bind("in{}_valid", model.in_valid);
  reference.bind("in{}_ready", model.in_ready);
  reference.bind("in{}_data", model.in_data);
  reference.bind("in{}_sel", model.in_sel);
  reference.bind("out{}_valid", model.out_valid);
  reference.bind("out{}_ready", model.out_ready);
  reference.bind("out{}_data", model.out_data);

  weft::VerifyOptions options;
  options.comparison = weft::Comparison::ByCycle;
  const weft::Verdict verdict = weft::verify(design, options, &reference);
  if (verdict.failure) {
    std::cout << verdict.failure->fault.message << "\nSee " << verdict.vcd << '\n';
    return 1;
  }
  std::cout << "The model and the RTL agree in all " << verdict.tally.cycles << " cycles\n";
  return 0;
} catch (const weft::InputError& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
