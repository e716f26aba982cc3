#include <random>

#include "support/csv_reader.h"
#include "support/program.h"
#include "support/runs.h"
#include "weft/base/text.h"
#include "weft/tb/traffic/trace_file.h"

// Traffic from files: traces and flows.
namespace weft::test {
namespace {

struct NetracePacket {
  std::uint64_t cycle;
  unsigned type, source, destination;
  std::vector<unsigned> dependants{};
};

/// Each packet's id is its place. Type 1 has 8 bytes, and type 2 has 72.
std::string netrace_of(const std::vector<NetracePacket>& packets) {
  std::string bytes;
  const auto add = [&](std::uint64_t value, unsigned size) {
    for (unsigned byte = 0; byte < size; ++byte)
      bytes += static_cast<char>(byte < 8 ? value >> 8 * byte : 0);
  };
  for (const auto& [value, size] :
       std::vector<std::pair<std::uint64_t, unsigned>>{{0x484a5455, 4},
                                                       {0x3f800000, 4},
                                                       {0, 30},
                                                       {8, 2},
                                                       {999, 8},
                                                       {packets.size(), 8},
                                                       {3, 4},
                                                       {1, 12},
                                                       {0, 3 + 24}})
    add(value, size);
  unsigned id = 0;
  for (const auto& [cycle, type, source, destination, dependants] : packets) {
    add(cycle, 8);
    add(id++, 8);
    for (const std::size_t byte :
         std::array<std::size_t, 5>{type, source, destination, 0, dependants.size()})
      add(byte, 1);
    for (const unsigned later : dependants) add(later, 4);
  }
  return bytes;
}

void write_packed(const Scratch& scratch, const std::string& bytes) {
  scratch.write("t.tra", bytes);
  REQUIRE(scratch.shell("bzip2 -f t.tra").exit_status == 0);
}

const std::vector<NetracePacket> chained_packets{
    {5, 2, 0, 7, {2, 3}}, {6, 1, 1, 2, {2}}, {7, 1, 7, 0}, {1'000'000'000'000, 1, 3, 4}};

TEST_CASE("a netrace packet waits for its cycle and for all that it depends on", "[trace]") {
  const Scratch scratch;
  write_packed(scratch, netrace_of(chained_packets));
  CHECK(weft_json(scratch, "run omega:8 --trace t.tra.bz2 --record r.csv")["packets_delivered"] ==
        4);
  // The first has 18 flits and crosses 3 stages, so it arrives in cycle 5 + 20.
  CHECK(read_file(scratch / "r.csv") ==
        "cycle,src,dst,flits\n5,0,7,18\n6,1,2,2\n26,7,0,2\n1000000000000,3,4,2\n");
  CHECK_THAT(refusal(scratch, "run omega:4 --trace t.tra.bz2"), mentions("it has 8 nodes"));
  scratch.write("t.tra", netrace_of(chained_packets));
  CHECK(weft_json(scratch, "run omega:8 --trace t.tra")["packets_delivered"] == 4);
}

TEST_CASE("a netrace file that is cut short or damaged never passes for whole", "[trace]") {
  const Scratch scratch;
  const std::string bytes = netrace_of(chained_packets);
  for (const std::string& bad : {bytes.substr(0, bytes.size() - 21), bytes + "x", "x" + bytes}) {
    write_packed(scratch, bad);
    CHECK_THAT(refusal(scratch, "run omega:8 --trace t.tra.bz2 --record r.csv"),
               mentions("t.tra.bz2"));
    CHECK_FALSE(exists(scratch / "r.csv"));
  }
  write_packed(scratch, bytes);
  const std::string packed = read_file(scratch / "t.tra.bz2");
  const std::string words = "omega:8 --trace " + (scratch / "t.tra.bz2").string();
  for (std::size_t size = 0; size < packed.size(); ++size) {
    scratch.write("t.tra.bz2", packed.substr(0, size));
    REQUIRE_THROWS_AS(simulate(words), InputError);
  }
}

TEST_CASE("dependencies of any shape let every packet through", "[trace]") {
  const Scratch scratch;
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random{seed};
    const auto below = [&](unsigned count) { return static_cast<unsigned>(random() % count); };
    std::vector<NetracePacket> packets;
    for (unsigned id = 0; id < 40; ++id)
      packets.push_back({id / 2, 1 + below(2), below(8), below(8), {below(45), below(45)}});
    write_packed(scratch, netrace_of(packets));
    CAPTURE(seed);
    REQUIRE(simulate("mesh:4x2 --trace " + (scratch / "t.tra.bz2").string()).packets_delivered ==
            40);
  }
}

TEST_CASE("a recorded run replays with the same digest", "[trace]") {
  const Scratch scratch;
  const auto [fabric, traffic] = GENERATE(table<std::string, std::string>({
      {"mesh:4x4 --sink-stall 0.2", "--load 0.3 --packet-flits 1,7"},
      {"omega:16", "--load 1 --traffic hotspot --hotspot-fraction 0.3"},
      {"benes:16", "--load 0.5 --traffic bitrev"},
      {"clos:16", "--load 0.5 --traffic randperm"},
      {"ring:5", "--outstanding 2 --load 0.5"},
      {WEFT_SOURCE_FOLDER "/examples/fnn/eight.toml", "--load 1.2 --burst 3"},
  }));
  const json first = weft_json(scratch, "run --record r.csv " + fabric + " " + traffic);
  const json again = weft_json(scratch, "run --trace r.csv " + fabric);
  CHECK(again["packets_delivered"] == first["packets_delivered"]);
  CHECK(again["digest"] == first["digest"]);
  CHECK_THAT(refusal(scratch, "run --trace r.csv --record r.csv " + fabric), mentions("overwrite"));
}

std::string packets_in(const std::string& text) {
  const Scratch scratch;
  scratch.write("t.csv", text);
  std::string packets;
  const auto file = TraceFile::open(scratch / "t.csv", 8, 32);
  while (const std::optional<TracedPacket> packet = file->next()) {
    packets += std::to_string(packet->cycle) + ":" + std::to_string(packet->source) + ">" +
               std::to_string(packet->destination) + "*" + std::to_string(packet->flits) + " ";
  }
  return packets;
}

TEST_CASE("a trace reads the same however it was saved", "[trace]") {
  const std::string text = GENERATE(
      "3,1,2,4\n9,7,0,1",
      "\xef\xbb\xbf"
      "Cycle;SRC;Dst;Flits\r\n3;1;2;4\r\n\r\n9;7;0;1\r\n",
      "Packets from run 2\n3\t1\t2\t4\r9\t7\t0\t1\r", "# ours\n 3  1 2 4\n9 7 0 1 # last\n",
      "Run 2,,,\n,,,\nid,flits,to,from,time,note\n0,4,2,1,3,a\n1,\"1\",0,7,9.0\n",
      "2024 run 3 of the DMA\nSeed,5\ncycle,dst,src,flits\n3,2,1,4\n9,0,7,1\n",
      "Source to destination\nkind,name,cycle,src,dst,flits\nrd,a,3,1,2,4\nwr,b,9,7,0,1\n",
      "# cycle,dst,src,flits\n3.0e+00,2.0e+00,1.0e+00,4.0e+00\n9,0,7,1\n",
      "cycle,note,src,dst,flits,arrival_time\n3,\"a, #b\",1,2,4,8\n9,read; miss,7,0,1,12\n",
      "\"3,1,2,4\"\n\"9,7,0,1\"\n");
  CAPTURE(text);
  CHECK(packets_in(text) == "3:1>2*4 9:7>0*1 ");
}

TEST_CASE("a bad row of a trace is named", "[trace]") {
  CHECK_THROWS_WITH(packets_in("9,1,2,4\n3,1,2,4"), mentions("t.csv:2: cycle 3 comes after 9"));
  CHECK_THROWS_WITH(packets_in("1,1,2,4\n\n2,1,8,4"), mentions("t.csv:3:"));
  CHECK_THROWS_WITH(packets_in("1,1,2,4\n2,1,2"), mentions("t.csv:2: the row has 3 cells"));
  CHECK_THROWS_WITH(packets_in("0,1,1,2,4"), mentions("t.csv:1: the row has 5 cells"));
  CHECK_THROWS_WITH(packets_in("cycle,src,dst,bytes\n1,1,2,64"),
                    mentions("no column is titled flits"));
  CHECK_THROWS_WITH(packets_in("1,1,2,0"), mentions("packet length 0"));
  CHECK_THROWS_WITH(packets_in("cycle,src,dst,flits,note\n\"1,001\",2,3,4,"),
                    mentions("\"1,001\" is not"));
  CHECK_THROWS_WITH(packets_in(std::string(65537, '1')), mentions("over 65536 bytes"));
}

TEST_CASE("no row that may be data is passed over", "[trace]") {
  const std::string row = GENERATE("cpu,mem,2,4", ",,2,4", "O,l,2,4", "+0,+1,+2,+4");
  CHECK_THROWS_WITH(packets_in(row + "\n5,3,7,2"), mentions("t.csv:1: "));
  CHECK_THROWS_WITH(packets_in("cycle,src,dst,flits\n" + row + "\n5,3,7,2"), mentions("t.csv:2: "));
  CHECK_THROWS_WITH(packets_in("cycle,dst,src,flits\n(clk),(id),(id),(n)\n5,3,7,2"),
                    mentions("t.csv:2: "));
}

TEST_CASE("a trace from a pipe runs once, and is refused where it is needed twice", "[trace]") {
  const std::string run = "echo 0,1,2,4 | weft run --trace /dev/stdin ";
  CHECK_THAT(Scratch{}.shell(run + "omega:8").out, mentions("1 delivered"));
  for (const char* words : {"omega:8 --vcd w.vcd", "omega:8 --follow slowest", "benes:8"})
    CHECK_THAT(Scratch{}.shell(run + words).err, mentions("reads its trace twice"));
}

TEST_CASE("each flow gets its own load and length", "[trace]") {
  const Scratch scratch;
  scratch.write("f.csv", "src;dst;load;flits\n0;3;0,125;1\n0;5;0,4;8\n6;3;0,3;2\n");
  CHECK(
      weft_json(scratch,
                "run mesh:4x2 --flows f.csv --warmup 0 --cycles 200000 --record r.csv")["status"] ==
      "ok");
  std::map<std::string, double> flits;
  for (CsvRow& row : read_csv(scratch / "r.csv"))
    flits[row["src"] + row["dst"] + row["flits"]] += std::stod(row["flits"]) / 200000;
  REQUIRE(flits.size() == 3);
  CHECK(flits["031"] == Approx(0.125).epsilon(0.04));
  CHECK(flits["058"] == Approx(0.4).epsilon(0.04));
  CHECK(flits["632"] == Approx(0.3).epsilon(0.04));

  scratch.write("f.csv", "0,0,0.9,4\n1,2,0.9,4\n2,4,0.9,4\n3,6,0.9,4\n");
  CHECK(weft_json(scratch, "run benes:8 --flows f.csv")["status"] == "ok");

  scratch.write("f.csv", "0,3,0.6,4\n1,2,0.6,4\n");
  CHECK(weft_json(scratch, "run linear:4 --flows f.csv")["status"] == "saturated");
  CHECK(weft_json(scratch, "run crossbar:4 --flows f.csv")["status"] == "ok");
  CHECK_THAT(refusal(scratch, "run ring:4 --flows f.csv --load 0.2"), mentions("no effect beside"));
  scratch.write("f.csv", "0,3,0.6,4\n0,2,0.6,4\n");
  CHECK_THAT(refusal(scratch, "run ring:4 --flows f.csv"),
             mentions("f.csv:2: the loads of source 0"));
}

}  // namespace
}  // namespace weft::test
