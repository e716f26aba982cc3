#include <fmt/format.h>

#include <set>

#include "support/catch.h"
#include "support/scratch.h"
#include "weft/tb/design/pin_guesser.h"
#include "weft/tb/verify/replay.h"
#include "weft/tb/verify/test_plan.h"
#include "weft/tb/verilator/verilated_pins.h"

// All that needs no Verilator: formulas, pins, design files, stimulus and replays.
namespace weft::test {
namespace {

/// From pins as "name:bits", with ">" between the inputs and the outputs.
RtlModule module_of(const std::string& pins) {
  RtlModule module;
  module.name = "dut";
  RtlModule::Pins* side = &module.inputs;
  for (const std::string& word : split(pins, " ")) {
    const std::vector<std::string> parts = split(word, ":");
    if (word == ">") side = &module.outputs;
    if (word != ">") side->push_back({parts[0], parts.size() > 1 ? parse_count32(parts[1]) : 1});
  }
  lay_out_pins(module);
  return module;
}

DesignSpec spec_of(const std::string& toml) {
  const Scratch scratch;
  scratch.write("dut.sv", "");
  scratch.write("d.toml", "files = 'dut.sv'\n" + toml);
  return read_design_spec({{"design", {scratch / "d.toml"}, "FILE"}});
}

PortMap ports_of(const std::string& pins, const std::string& toml = "") {
  DesignSpec spec = spec_of(toml);
  const RtlModule module = module_of(pins);
  const std::vector<std::string> doubts = guess_pins(spec, module);
  if (!doubts.empty()) throw InputError(doubts[0]);
  return map_ports(spec, module);
}

std::string shape_of(const PortMap& ports) {
  std::string text =
      fmt::format("{}x{} reset {}", ports.inputs.size(), ports.outputs.size(),
                  ports.reset.empty() ? "none" : (ports.active_reset != 0 ? "high" : "low"));
  for (const auto& [name, role] : role_names) {
    if (is_field(role) && ports.inputs.has(role))
      text += fmt::format(" {}:{}", name, ports.inputs.bits[role]);
  }
  for (const PortMap::TieOff& tie : ports.tie_offs)
    text += fmt::format(" {}={}", tie.name, tie.value[0]);
  return text;
}

TEST_CASE("a formula means what it does in C++", "[design]") {
  Random random{1, 0};
  const auto value_of = [](const char* text, std::array<std::uint64_t, 3> values) {
    return Expression{text, {"a", "b", "c"}}(values.data());
  };
  for (int trial = 0; trial < 200; ++trial) {
    const std::uint64_t a = random.bits();
    const std::uint64_t b = random.below(60);
    const std::uint64_t c = 1 + random.below(9);
    CHECK(value_of("a - b - c * 0x10 + a % c", {a, b, c}) == a - b - c * 16 + a % c);
    CHECK(value_of("a<<b+1|~c&a^b", {a, b, c}) == (a << (b + 1) | ((~c & a) ^ b)));
    CHECK(value_of("(a >> b) / c == 0b0 != b < c", {a, b, c}) == (((a >> b) / c == 0) != (b < c)));
  }
  CHECK(value_of("a / 0 + (a << 64)", {5}) == 0);
  CHECK_THROWS_WITH(value_of("4'hf", {}), mentions("needs an operator before"));
  CHECK_THROWS_WITH(value_of("(a +", {}), mentions("at its end"));
  CHECK_THROWS_WITH(value_of("d", {}), mentions("unknown variable"));
}

TEST_CASE("a wiring moves each bit to its own pin and back", "[design]") {
  const std::uint64_t seed = GENERATE(range(0, 50));
  Random random{seed, 0};
  BitPlaces places;
  for (std::uint32_t pin = random.below(70); pin < 600;
       pin += random.chance(0.95) ? 1 : 1 + random.below(80)) {
    if (places.size() < 512) places.push_back(pin);
  }
  Wiring wiring;
  wiring.add(places);
  std::array<std::uint64_t, 10> pins{};
  std::array<std::uint64_t, 8> value{};
  for (std::uint64_t& word : pins) word = random.bits();
  for (std::uint64_t& word : value) word = random.bits();
  std::array<std::uint64_t, 10> expected = pins;
  for (std::size_t bit = 0; bit < places.size(); ++bit) {
    write_field(expected.data(), places[bit], 1, read_field(value.data(), bit, 1));
  }
  wiring.drive(pins.data(), value.data());
  CHECK(pins == expected);
  std::array<std::uint64_t, 8> sampled{};
  wiring.sample(pins.data(), sampled.data());
  for (std::size_t bit = 0; bit < 512; ++bit) {
    REQUIRE(read_field(sampled.data(), bit, 1) ==
            (bit < places.size() ? read_field(value.data(), bit, 1) : 0));
  }
}

TEST_CASE("ports are found by their usual names", "[design]") {
  const auto [pins, shape] = GENERATE(table<std::string, std::string>({
      {"clk_i rst_ni flush_i valid_i:3 data_i:24 sel_i:3 ready_i:2 > ready_o:3 valid_o:2 data_o:16",
       "3x2 reset low data:8 dest:1 flush_i=0"},
      {"ACLK ARESETn S00_AXIS_TVALID S00_AXIS_TDATA:16 S00_AXIS_TSTRB:2 S00_AXIS_TLAST "
       "M00_AXIS_TREADY "
       "aclken > S00_AXIS_TREADY M00_AXIS_TVALID M00_AXIS_TDATA:16 M00_AXIS_TLAST",
       "1x1 reset low data:16 last:1 strb:2 aclken=1"},
      {"clock reset io_in_0_valid io_in_0_bits_data:9 io_in_0_bits_dest io_out_0_ready "
       "io_out_1_ready > "
       "io_in_0_ready io_out_0_valid io_out_0_bits_data:9 io_out_1_valid io_out_1_bits_data:9",
       "1x2 reset high data:9 dest:1"},
      {"clk nrst test_en hold_n router_id_i:4 northVld_i northFlit_i:8 eastVld_i eastFlit_i:8 "
       "cfg_valid "
       "outRdy > northRdy_o eastRdy_o outVld outFlit:8",
       "2x1 reset low data:8 test_en=0 hold_n=1 router_id_i=0 cfg_valid=0"},
      {"src0_valid src0_data:8 src0_sop dst0_ready > src0_ready dst0_valid dst0_data:8",
       "1x1 reset none data:8 first:1"},
      {"ivalid:2 din:16 idest:2 oready:2 > iready:2 ovalid:2 dout:16",
       "2x2 reset none data:8 dest:1"},
  }));
  CHECK(shape_of(ports_of(pins)) == shape);
}

TEST_CASE("groups of pins become ports in the order of their numbers", "[design]") {
  std::string inputs;
  std::string outputs;
  for (const int port : {10, 2, 1}) {
    inputs += fmt::format("s{0}_valid s{0}_data:8 ", port);
    outputs += fmt::format(" s{}_ready", port);
  }
  DesignSpec spec = spec_of("[inputs]\ndata = 's{}_data'");
  guess_pins(spec, module_of(inputs + "m_ready > m_valid m_data:8" + outputs));
  CHECK(spec.inputs.pins[Role::Ready].terms ==
        std::vector<std::string>{"s1_ready", "s2_ready", "s10_ready"});
}

TEST_CASE("slices of a struct are fields and the rest of it is the data", "[design]") {
  const std::string pins = "clk flit_i:32 req_i:2 ack_i:2 > flit_o:32 req_o:2 ack_o:2";
  const PortMap ports = ports_of(pins, "[inputs]\ndest = 'flit_i[9:8]'\nlast = 'flit_i[0]'");
  CHECK(shape_of(ports) == "2x2 reset none data:13 last:1 dest:2");
  Flit flit;
  flit[Role::Data] = 0b1010'10'1110001;
  flit[Role::Dest] = 0b01;
  flit[Role::Last] = 1;
  std::vector<std::uint64_t> words(7);
  ports.inputs.ports[1].payload.drive(words.data(), flit.words.data());
  CHECK(words[1] == std::uint64_t{0b1010'10'01'1110001'1} << 16);
  CHECK(ports.outputs.bits[Role::Dest] == 2);
}

TEST_CASE("a design file or pins that make no switch are refused with the cause", "[design]") {
  const std::string pins =
      "clk in_valid:2 in_data:16 in_dest:2 out_ready:2 > in_ready:2 out_valid:2 out_data:16";
  const auto [toml, message] = GENERATE(table<std::string, std::string>({
      {"reset-activ = 'low'",
       "d.toml:2: unknown key \"reset-activ\"; did you mean \"reset-active\"?"},
      {"version = 2", "d.toml:2: this Weft reads version 1 only"},
      {"[input]", "did you mean \"inputs\"?"},
      {"[inputs]\ndata = 'in_dat'",
       "d.toml:3: dut has no pin \"in_dat\"; did you mean \"in_data\"?"},
      {"[inputs]\nready = 'out_ready'", "out_ready is an input of dut, and this must be an output"},
      {"[inputs]\nlast = 'in_data[8]'", "in_data has no bit 8, only 8 bits for each port"},
      {"[inputs]\nlast = 'in_data[1:0]'", "in_data gives input 0 2 bits, and it needs 1"},
      {"[inputs]\ndest = 'none'", "the inputs have no dest"},
      {"[outputs]\ndata = 'out_data[5:0]'", "an input has 8 bits of data and an output 6"},
      {"[outputs]\ncredit = 'out_ready'", "a sender starts with an unknown number"},
      {"[outputs]\nhandshake = ['axi', 'axi', 'loose']", "3 handshakes for 2 ports"},
      {"forbid = [[0, 2]]", "a forbidden pair's output 2 is out of range"},
      {"routes = ['0-1', 1]", "d.toml:2: destination 1 is given twice"},
      {"[constants]\nclk = 'x +'", "d.toml:3: \"x +\" needs a number"},
      {"[rewrites]\nid = 'in'", "id is rewritten, and the outputs have none"},
  }));
  CHECK_THROWS_WITH(ports_of(pins, toml), mentions(message));
  CHECK_THROWS_WITH(ports_of("in_sel:2 " + pins),
                    "the inputs' dest is unclear among in_dest, in_sel");
}

TEST_CASE("pins are read from the headers of old and new versions of Verilator", "[design]") {
  const RtlModule module = read_verilated_pins(
      "VL_IN8(&a___05Fb,8,1);\n VL_OUTW((&w)[2][3],99,0,4);\n VL_IN8(&__SYM__switch,0,0);\n double "
      "&r;\n"
      "VlUnpacked<VlUnpacked<VlWide<4>/*99:0*/, 3>, 2> &x;\n VlUnpacked<CData/*0:0*/, 4> &v;",
      [] {
        return R"({"modulesp": [{"stmtsp": [{"name": "x", "isPrimaryIO": true, "direction": "OUTPUT"}]}]})";
      });
  const auto text_of = [](const RtlModule::Pins& pins) {
    std::string text;
    for (const RtlPin& pin : pins)
      text += fmt::format("{}:{}[{}] ", pin.name, pin.bits, fmt::join(pin.dimensions, ","));
    return text;
  };
  CHECK(text_of(module.inputs) == "a__b:8[] switch:1[] v:1[4] ");
  CHECK(text_of(module.outputs) == "w:100[2,3] x:100[2,3] ");
}

Behaviour behaviour_of(const PortMap& ports) {
  Behaviour behaviour{ports};
  for (unsigned pair = 0; pair < 3 * 2; ++pair) behaviour.routes.add(pair / 2, pair % 2, pair % 2);
  for (const char* name : {"keep", "user"}) {
    behaviour.rewrites.emplace(find_named("role", name, role_names).value,
                               Expression{name, rewrite_variables});
  }
  behaviour.max_beats = 9;
  return behaviour;
}

PortMap axis_ports(unsigned bits) {
  return ports_of(fmt::format(
      "s_valid:3 s_data:{} s_keep:{} s_user:300 s_last:3 s_dest:3 m_ready:2 > s_ready:3 "
      "m_valid:2 m_data:{} m_keep:{} m_user:200 m_last:2",
      3 * bits, 3 * bits / 8, 2 * bits, bits / 4));
}

TEST_CASE("no two lanes send the same data and every bit of it varies", "[design]") {
  const unsigned bits = GENERATE(8, 24, 512);
  const PortMap ports = axis_ports(bits);
  const Behaviour behaviour = behaviour_of(ports);
  const TestPlan plan{ports, behaviour, 1, 1000};
  Flit ones;
  Flit zeros;
  for (std::size_t number = 0; number < plan.directed_episodes() + 20; ++number) {
    std::map<std::string, unsigned> inputs;
    for (const PlannedPacket& packet : plan.episode(number).packets) {
      for (Beat beat : packet.beats) {
        for (unsigned byte = 0; byte < bits / 8; ++byte) {
          if ((beat.flit[Role::Keep] >> byte & 1) == 0)
            write_field(beat.flit.words.data(), 8 * byte, 8, 0);
        }
        const unsigned owner =
            inputs.emplace(hex_of(beat.flit, Role::Data), packet.input).first->second;
        if (owner != packet.input)
          FAIL("episode " << number << " repeats " << hex_of(beat.flit, Role::Data));
        for (unsigned word = 0;
             word < 8 && packet.input == 0 && number == plan.number_of(TestPlan::Uniform); ++word) {
          ones.words[word] |= beat.flit.words[word];
          zeros.words[word] |= ~beat.flit.words[word] & low_bits(bits - std::min(bits, 64 * word));
        }
      }
    }
  }
  CHECK(hex_of(ones, Role::Data) == "0x" + std::string(bits / 4, 'f'));
  CHECK(hex_of(zeros, Role::Data) == hex_of(ones, Role::Data));
}

TEST_CASE("a replay holds the whole of a stimulus", "[design]") {
  const std::uint64_t seed = GENERATE(range(0, 12));
  const PortMap ports = axis_ports(seed % 2 == 0 ? 8 : 136);
  const Behaviour behaviour = behaviour_of(ports);
  const TestPlan plan{ports, behaviour, seed, 1000};
  const Stimulus saved{
      {plan.episode(plan.directed_episodes()), plan.episode(plan.directed_episodes() + 1)},
      PowerOn{bridge::Fill::Random, 7}};
  const Scratch scratch;
  scratch.write("r.toml", replay_text(saved, ports, "two\nlines"));
  const Stimulus read = read_replay(scratch / "r.toml", ports);
  const std::string small = replay_text({{plan.episode(0)}, {}}, ports, "");
  for (std::size_t size = 0; size + 1 < small.size(); size += 1 + small.size() / 100) {
    scratch.write("cut.toml", small.substr(0, size));
    REQUIRE_THROWS_WITH(read_replay(scratch / "cut.toml", ports), mentions("cut.toml"));
  }
  const auto numbers_of = [](const Stimulus& stimulus) {
    std::vector<std::uint64_t> all{stimulus.power_on->seed,
                                   stimulus.power_on->fill == bridge::Fill::Random};
    for (const Episode& episode : stimulus.episodes) {
      all.insert(all.end(), {episode.has_lazy_sinks, episode.withdraws, episode.reset_cycle});
      for (const Stall& stall : episode.stalls)
        all.insert(all.end(), {stall.output, stall.cycle, stall.cycles});
      for (const PlannedPacket& packet : episode.packets) {
        for (const Beat& beat : packet.beats) {
          all.insert(all.end(), {packet.input, packet.cycle, beat.gap_cycles});
          all.insert(all.end(), beat.flit.words.begin(), beat.flit.words.end());
        }
      }
    }
    return all;
  };
  CHECK(numbers_of(read) == numbers_of(saved));
}

TEST_CASE("a replay that does not suit the design is refused", "[design]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"input = 3\ndata = [1]", "r.toml:3: input 3 is out of range; use 0 to 2"},
      {"data = ['0x100']", "r.toml:3: data 0x100 does not fit the design's 8 bits"},
      {"data = [1, 2]\nuser = [1, 2, 3]", "r.toml:4: user takes one value, not 3"},
      {"data = [1]\n[[episode.packet]]", "r.toml:2: the packet has no dest"},
      {"input = 1", "r.toml:2: the number of beats 0 is out of range"},
      {"data = [1]\ndest = 0\n[[episode.packet]]\ninput = 1\ndata = [1]",
       "r.toml:5: another input or VC sends data 0x1"},
  }));
  const Scratch scratch;
  scratch.write("r.toml", "[[episode]]\n[[episode.packet]]\n" + text + "\ndest = 0");
  CHECK_THROWS_WITH(read_replay(scratch / "r.toml", axis_ports(8)), mentions(message));
}

}  // namespace
}  // namespace weft::test
