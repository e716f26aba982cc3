#include "json.h"
#include "report.h"

namespace weft::cli {
namespace {

Json as_json(const Packet& packet) { return {{"src", packet.source}, {"dst", packet.destination}}; }

Json as_json(const BlockingEvent& event) {
  return {{"cycle", event.cycle},
          {"cycles", event.cycles},
          {"where", {{"switch", event.where.block}, {"out_port", event.where.port}}},
          {"cause", name_of(event.wait.cause)},
          {"packet", as_json(event.packet)},
          {"by", event.wait.by ? as_json(*event.wait.by) : Json{}}};
}

Json as_json(const std::optional<Latency>& latency) {
  if (!latency) return nullptr;
  return {
      {"mean", latency->mean}, {"p50", latency->p50}, {"p99", latency->p99}, {"max", latency->max}};
}

void add_failure(Json& json, const Failure& failure, const Report& report) {
  json["failures"].push_back(
      {{"check", name_of(failure.check)}, {"cycle", failure.cycle}, {"message", failure.message}});
  if (const std::optional<Mismatch>& mismatch = failure.mismatch) {
    json["mismatch"] = {{"cycle", failure.cycle},
                        {"instance", mismatch->instance},
                        {"signal", mismatch->signal},
                        {"model", mismatch->model_value},
                        {"rtl", mismatch->rtl_value}};
  }
  for (const BlockingEvent& event : failure.ring) json["deadlock"].push_back(as_json(event));
  json["reproduce"] = shell_command(report.command);
}

}  // namespace

void print_as_json(const Report& report) {
  const RunResult& result = report.result;
  const Settings& settings = report.simulation.settings();
  Json json{{"status", name_in(status_names, result.status())},
            {"fabric", name_of(settings.fabric)},
            {"engine", name_in(engine_names, settings.engine)},
            {"cycles", result.cycles},
            {"packets_injected", result.packets_injected},
            {"packets_delivered", result.packets_delivered},
            {"accepted_load", result.accepted_load ? Json(*result.accepted_load) : Json{}},
            {"latency", as_json(result.latency)},
            {"hops_mean", result.hops_mean ? Json(*result.hops_mean) : Json{}},
            {"digest", fmt::format("{:016x}", result.digest)}};
  if (result.saturation) json["saturation"] = *result.saturation;
  if (result.failure) add_failure(json, *result.failure, report);
  if (result.blocking) {
    json["blocking_count"] = result.blocking->count;
    Json& events = json["blocking"] = Json::array();
    for (const BlockingEvent& event : result.blocking->longest) events.push_back(as_json(event));
  }
  print_json(json);
}

}  // namespace weft::cli
