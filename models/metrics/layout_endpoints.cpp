#include <algorithm>
#include <cmath>
#include <iterator>

#include "weft/metrics/layout.h"

namespace weft {
namespace {

using Mark = Layout::Mark;

/// Sources stand in a column to the left of their switch, and sinks to the right.
void add_columns(Layout& layout, const std::vector<SwitchPort>& ports, Mark::Kind kind) {
  std::vector<std::vector<Endpoint>> by_switch(layout.switches.size());
  for (Endpoint endpoint = 0; endpoint < ports.size(); ++endpoint) {
    by_switch[ports[endpoint].at].push_back(endpoint);
  }
  for (SwitchId at = 0; at < by_switch.size(); ++at) {
    const auto count = static_cast<double>(by_switch[at].size());
    const double reach = 50 + 6 * count;
    Pixel offset{kind == Mark::Kind::Source ? -reach : reach,
                 -Layout::mark_pitch * (count - 1) / 2};
    for (const Endpoint endpoint : by_switch[at]) {
      layout.marks.push_back({endpoint, kind, at, layout.switches[at] + offset});
      offset += Pixel{0, Layout::mark_pitch};
    }
  }
}

/// Roughly, since a link bends only a little.
double distance_to(const Layout& layout, const Layout::Link& link, Pixel point) {
  const Pixel from = layout.switches[link.from];
  const Pixel to = layout.switches[link.to];
  const double along = ((point - from) * std::conj(to - from)).real();
  const double t = std::clamp(along / std::max(1.0, std::norm(to - from)), 0.0, 1.0);
  const Pixel nearest = (1 - t) * (1 - t) * from + 2 * t * (1 - t) * link.control + t * t * to;
  return std::sqrt(std::norm(nearest - point));
}

/// The angle nearest to `wanted` at which no link runs under a mark, or else the clearest.
double clear_angle(const Layout& layout, Pixel centre, double reach, double wanted) {
  constexpr double enough = Layout::endpoint_radius + 4;
  constexpr int directions = 24;
  std::vector<Layout::Link> nearby;
  std::copy_if(layout.links.begin(), layout.links.end(), std::back_inserter(nearby),
               [&](const auto& link) { return distance_to(layout, link, centre) < 2 * reach; });
  double best = wanted;
  double most_room = 0;
  for (int tries = 1; tries <= directions && most_room < enough; ++tries) {
    const int steps = tries % 2 == 0 ? tries / 2 : -tries / 2;
    const double angle = wanted + turn * steps / directions;
    const Pixel mark = centre + std::polar(reach, angle);
    double room = enough;
    for (const Layout::Link& link : nearby) room = std::min(room, distance_to(layout, link, mark));
    if (room > most_room) best = angle;
    most_room = std::max(most_room, room);
  }
  return best;
}

/// Fans a switch's endpoints out in the widest gap between its links.
void add_fan(Layout& layout, SwitchId at, const std::vector<Endpoint>& endpoints) {
  std::vector<double> angles;
  for (const Layout::Link& link : layout.links) {
    if (link.from == at || link.to == at) {
      angles.push_back(std::arg(link.control - layout.switches[at]));
    }
  }
  const auto count = static_cast<double>(endpoints.size());
  double pitch = -turn / count;
  double middle = turn / 4 + pitch / 2;  // with no links, clockwise from the top
  if (!angles.empty()) {
    std::sort(angles.begin(), angles.end());
    angles.push_back(angles.front() + turn);
    double widest = 0;
    for (std::size_t index = 1; index < angles.size(); ++index) {
      const double gap = angles[index] - angles[index - 1];
      if (gap < widest + 1e-6) continue;
      widest = gap;
      middle = angles[index] - gap / 2;
    }
    pitch = std::min(widest / (count + 1), turn / 3 / count);
  }
  const double reach = std::max(angles.empty() ? 60.0 : 31.0,
                                endpoints.size() == 1 ? 0 : Layout::mark_pitch / std::abs(pitch));
  if (endpoints.size() == 1) middle = clear_angle(layout, layout.switches[at], reach, middle);
  double angle = middle + pitch * (count - 1) / 2;
  for (const Endpoint endpoint : endpoints) {
    layout.marks.push_back(
        {endpoint, Mark::Kind::Both, at, layout.switches[at] + std::polar(reach, angle)});
    angle -= pitch;
  }
}

}  // namespace

void place_endpoints(const Network& network, Layout& layout) {
  if (!network.stage_starts.empty()) {
    add_columns(layout, network.entries, Mark::Kind::Source);
    add_columns(layout, network.exits, Mark::Kind::Sink);
    return;
  }
  std::vector<std::vector<Endpoint>> by_switch(network.switches);
  for (Endpoint endpoint = 0; endpoint < network.endpoints(); ++endpoint) {
    by_switch[network.entries[endpoint].at].push_back(endpoint);
  }
  for (SwitchId at = 0; at < network.switches; ++at) {
    if (!by_switch[at].empty()) add_fan(layout, at, by_switch[at]);
  }
}

}  // namespace weft
