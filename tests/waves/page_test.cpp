#include <unistd.h>

#include "support/program.h"
#include "weft/base/input_file.h"
#include "weft/base/text.h"

namespace weft::test {
namespace {

/// Opens a page in Chromium, and gives what `script`, the body of a function, returns there.
json in_browser(const Scratch& scratch, const std::string& page, const std::string& script) {
  const std::string before =
      "<head><script>const errors = []; onerror = (text) => errors.push(text);"
      "document.addEventListener('securitypolicyviolation', (e) => errors.push(e.blockedURI));"
      "</script>";
  const std::string after =
      "<script>const all = (query) => [...document.querySelectorAll(query)];"
      "const text = (query) => document.querySelector(query).textContent;"
      "let found; try { found = (() => {" +
      script +
      "})(); } catch (error) { errors.push(String(error)); }"
      "document.documentElement.textContent = '@@' + JSON.stringify({errors, found})"
      ".replace(/[<>&]/g, (c) => '\\\\u00' + c.charCodeAt(0).toString(16)) + '@@';</script></body>";
  scratch.write("probed.html", replace_all(replace_all(read_file(scratch / page), "<head>", before),
                                           "</body>", after));
  const Outcome outcome = scratch.shell(
      std::string{"HOME=$PWD timeout 100 chromium --headless --disable-gpu --disable-quic "
                  "--no-first-run --disable-background-networking --disable-component-update "
                  "--disable-sync --window-size=1380,1000 --user-data-dir=profile "} +
      (geteuid() == 0 ? "--no-sandbox " : "") + "--dump-dom \"file://$PWD/probed.html\"");
  INFO(outcome.err << outcome.out.substr(0, 500));
  const std::size_t start = outcome.out.find("@@{");
  REQUIRE(start != std::string::npos);
  const json result =
      json::parse(outcome.out.substr(start + 2, outcome.out.rfind("@@") - start - 2));
  CHECK(result["errors"] == json::array());
  return result["found"];
}

TEST_CASE("a run's page draws every link and a click shows an event closely", "[page]") {
  const auto [run, links] = GENERATE(
      table<std::string, int>({{"omega:8 --load 0.3", 8 * 4},
                               {"torus:3x3,link-stages=1 --load 0.4", 9 * 6},
                               {"omega:1024 --load 0.1 --warmup 50 --cycles 200", 1024 * 11}}));
  CAPTURE(run);
  const Scratch scratch;
  const json result = weft_json(scratch, "run --html page.html " + run);
  CHECK_THAT(read_file(scratch / "page.html"), !mentions(" src=") && !mentions(" href="));
  const json page = in_browser(scratch, "page.html", R"js(
    const drawn = (query) => all(query).map((path) => path.getAttribute('d').split('M').length - 1);
    const shown = text('#closeup-title');
    const row = all('#events tbody tr')[3];
    row.click();
    const outline = () => all('#load-map .links').map((path) => path.getAttribute('d')).join();
    const before = outline();
    all('#blocking-map svg')[0].dispatchEvent(new MouseEvent('dblclick'));
    return {
      links: ['#load-map', '#blocking-map'].map((map) => drawn(map + ' .links').reduce((a, b) => a + b)),
      zooms: before !== outline(),
      packets: all('#latency .count').reduce(
        (sum, bar) => sum + Number(/([\d,]+) packets/.exec(bar.textContent)[1].replace(/,/g, '')), 0),
      root_share: parseFloat(all('#roots tbody td')[3].textContent),
      changed: shown !== text('#closeup-title'),
      packet: row.cells[2].textContent, cause: row.cells[3].textContent, why: row.cells[4].textContent,
      waiter: text('#waiter'), blocker: text('#blocker'), waveform: text('#waveform'),
      paths: drawn('#path-map .highlight'),
      fits: document.documentElement.scrollWidth <= innerWidth};)js");
  CHECK(page["links"] == json{links, links});
  CHECK(page["zooms"] == true);
  CHECK(page["fits"] == true);
  const json& explanation = result["explanation"];
  CHECK(page["packets"] == explanation["packets"]);
  const double waiting =
      explanation["latency_cycles"].get<double>() - explanation["zero_load_cycles"].get<double>();
  CHECK(page["root_share"].get<double>() ==
        Approx(100 * explanation["roots"][0]["cycles"].get<double>() / waiting).margin(0.051));

  CHECK(page["changed"] == true);
  const std::string blocker = page["blocker"];
  CHECK_THAT(page["waiter"], StartsWith("packet " + page["packet"].get<std::string>()));
  CHECK_THAT(page["why"], mentions(split(blocker, " ,").at(1)));
  CHECK_THAT(page["waveform"], mentions(page["packet"].get<std::string>()));
  const std::vector<std::string> ends = split(replace_all(page["packet"], "→", " "), " ");
  const std::string fabric = run.substr(0, run.find(' '));
  CHECK(page["paths"][1] ==
        weft_json(scratch, "route " + fabric + " " + ends[0] + " " + ends[1])["hops"].size() + 1);
  CHECK(page["paths"][0] >= 2);
}

TEST_CASE("a run with no wait or with a deadlock has a page too", "[page]") {
  const Scratch scratch;
  weft_json(scratch, "run bus:2 --send 0:1 --html idle.html");
  CHECK_THAT(in_browser(scratch, "idle.html", "return text('#events');"), mentions("No packet"));
  weft_json(scratch, "run ring:8,vcs=1 --allow-deadlock --load 1 --html stuck.html", 1);
  CHECK_THAT(in_browser(scratch, "stuck.html", "return text('#summary') + text('#waiter');"),
             mentions("in a ring") && mentions("it never arrives"));
}

TEST_CASE("a user's names stay text in both kinds of page", "[page]") {
  const std::string name = "<img src=x onerror=errors.push(1)><!--<script>&amp;.toml";
  const Scratch scratch;
  scratch.write(name, "links = [[0, 1], [1, 2], [2, 3]]\n");
  scratch.copy_examples({{"watched.toml", "fifo =", "'</script>" + name + "' ="}});
  weft_json(scratch, "run omega:2 --design watched.toml --cycles 100 --html run.html");
  const json run = in_browser(scratch, "run.html", "return [text('#watched'), all('img').length];");
  CHECK_THAT(run[0], mentions("</script>" + name));
  CHECK(run[1] == 0);

  const json curves =
      weft_json(scratch, "sweep omega:4 " + shell_command({name}) +
                             " --cycles 1000 --explain --html sweep.html")["curves"];
  const json page = in_browser(scratch, "sweep.html", R"js(
    return {lines: all('#plot polyline').length, limits: all('#plot [stroke-dasharray="4 4"]').length,
            plot: text('#plot'), rows: all('tbody tr').length, table: text('#curves'),
            images: all('img').length};)js");
  CHECK(page["lines"] == 4);
  CHECK(page["limits"] == 4);
  CHECK(page["rows"] == curves[0]["points"].size() + curves[1]["points"].size());
  CHECK_THAT(page["plot"], mentions(name));
  CHECK_THAT(
      page["table"],
      mentions(name) && mentions(curves[0]["points"][5]["waiting"]["root"].get<std::string>()));
  CHECK(page["images"] == 0);
}

}  // namespace
}  // namespace weft::test
