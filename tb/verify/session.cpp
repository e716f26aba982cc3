#include "weft/tb/verify/session.h"

#include <fmt/format.h>

#include "weft/base/input_file.h"
#include "weft/base/temporary_folder.h"

namespace weft {

Session::Session(const Rig& rig, const std::optional<PowerOn>& power_on,
                 const std::optional<Trace>& trace)
    : design_(rig.design), power_on_(power_on), rtl_(rig.design, "design") {
  const PortMap& ports = design_.ports();
  Dut* whole = &rtl_;
  if (power_on) {
    whole = &pair_.emplace(ports, rig.behaviour, rtl_, from_zeros_.emplace(design_, "twin"),
                           TwinDut::Twin::FromZeros);
  } else if (rig.reference != nullptr && rig.comparison == Comparison::ByCycle) {
    whole = &pair_.emplace(ports, rig.behaviour, rtl_, *rig.reference, TwinDut::Twin::Reference);
  }
  Dut* apart = pair_ ? nullptr : rig.reference;
  if (trace) {
    const bool shows_reference = apart != nullptr && trace->fault && trace->fault->is_in_reference;
    Dut*& shown = shows_reference ? apart : whole;
    const TracedDut::Parts parts{*shown, dynamic_cast<RtlDut*>(shows_reference ? apart : &rtl_),
                                 pair_ ? &pair_->twin_pins() : nullptr};
    shown = &traced_.emplace(ports, parts, trace->file,
                             trace->fault ? std::optional{trace->fault->tick} : std::nullopt);
  }
  bench_.emplace(design_, rig.behaviour, *whole, power_on.value_or(PowerOn{}));
  if (apart != nullptr)
    reference_bench_.emplace(design_, *rig.reference_behaviour, *apart, PowerOn{});
}

std::optional<Fault> Session::play(const Episode& episode) {
  std::optional<Fault> fault = bench_->play(episode);
  if (fault && power_on_) {
    fault->check = Check::Uninitialised;
    fault->message = fmt::format(
        "if registers start {}, {}",
        power_on_->fill == bridge::Fill::Ones ? "at all ones" : "at random", fault->message);
  }
  if (fault || !reference_bench_) return fault;
  fault = reference_bench_->play(episode);
  if (fault) {
    fault->check = Check::Equivalence;
    fault->is_in_reference = true;
    fault->message = "the reference differs from the design: in it, " + fault->message;
  }
  return fault;
}

std::optional<Fault> Session::play(const std::vector<Episode>& episodes) {
  for (const Episode& episode : episodes) {
    if (std::optional<Fault> fault = play(episode)) return fault;
  }
  return std::nullopt;
}

Coverage Session::line_coverage() {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "coverage.dat";
  rtl_.instance().write_coverage(file);
  return read_line_coverage(read_file(file), design_.rtl().aliases);
}

}  // namespace weft
