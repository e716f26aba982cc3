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
            {"accepted_load", json_of(result.accepted_load)},
            {"latency", json_of(result.latency)},
            {"hops_mean", json_of(result.hops_mean)},
            {"digest", fmt::format("{:016x}", result.digest)}};
  if (const std::optional<GuestDesign>& guest = report.simulation.guest()) {
    json["design"] = guest->design().name();
    json["notes"] = guest->notes();
    json["blocking"] = nullptr;
    json["files_read"] = json_of(guest->design().files_read());
  }
  if (!report.log.empty()) json["log"] = report.log.string();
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
