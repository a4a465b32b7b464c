"use strict";
// One test's findings, ladder diagram and decoded frames. Data enters the page only as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const badge = (outcome) => element("span", { class: `badge ${outcome}` }, data.labels[outcome]);
const count = (number) => number.toLocaleString("en-US");

function facts(pairs) {
  const given = pairs.filter(([, value]) => value !== undefined && value !== false);
  return element("dl", {}, given.flatMap(([name, value, style = ""]) => [
    element("dt", {}, name),
    element("dd", { class: style }, String(value)),
  ]));
}

// `epoch` is the simulator's time at the start of the test, if the device gave one.
function findingView(finding, epoch) {
  const outcome = "waived" in finding ? "known" : finding.fails ? "fail" : "warn";
  const where = [
    finding.endpoint,
    finding.file,
    finding.frames?.length > 1 ? `frames ${finding.frames.join(", ")}` : finding.frame && `frame ${finding.frame}`,
    finding.step,
    finding.source,
    finding.count > 1 && `the first of ${count(finding.count)} times`,
  ].filter(Boolean).join(", ");
  // Where a check names no value, the clause itself says what is allowed.
  const clause = `§${finding.section} ${finding.level.toUpperCase()} `;
  return element("div", { class: "finding" },
    element("p", {}, badge(outcome), " ",
      element("a", { href: linkTo([["requirement", finding.requirement]]) }, element("code", {}, finding.requirement))),
    "allowed" in finding && element("blockquote", {}, element("b", {}, clause), finding.statement),
    facts([
      ["Found", "actual" in finding && finding.message],
      ["Field", finding.field, "mono"],
      ["Allowed", finding.allowed ?? clause + (finding.statement ?? ""), "allowed" in finding ? "mono pass" : "pass"],
      ["Actual", finding.actual ?? finding.message, "actual" in finding ? "mono fail" : "fail"],
      ["Frame", finding.unmarked],
      ["Last work posted", finding.last_work, "mono"],
      ["Where", where || false],
      ["Connection", finding.connection, "mono"],
      ["Wireshark filter", finding.filter, "mono"],
      ["Simulator time", epoch !== undefined && "time" in finding && `${count(epoch + finding.time)} ns`],
      ["Excused", finding.waived],
    ]));
}

function ladderView({ lanes, rows }) {
  const rung = (row) => element("li", { class: `${row.kind}${row.blamed ? " blamed" : ""}` },
    element("span", { class: "time" }, "time" in row && (row.time / 1000).toFixed(3)),
    element("span", { class: "rung" },
      "number" in row && element("span", { class: "unseen" }, `From ${lanes[row.kind === "sent" ? 1 : 0]}: `),
      "number" in row && element("b", {}, `${row.blamed ? "✕ " : ""}#${row.number} `),
      row.text));
  return element("ol", { class: "ladder", "aria-label": "The exchange" },
    element("li", { class: "lanes" },
      element("span", { class: "time" }, "µs"),
      element("span", {}, lanes.map((name) => element("b", {}, name)))),
    rows.map(rung));
}

function frameView(frame) {
  const field = (layer, [name, value]) =>
    element(frame.wrong.includes(`${layer}.${name}`) ? "mark" : "span", {}, element("i", {}, `${name} `), value);
  return element("div", { class: "frame" },
    element("h4", {}, `Frame ${frame.number}`,
      frame.in_download && ` (number ${frame.in_download} in the pcapng file)`),
    element("p", { class: "muted" }, frame.caption),
    element("dl", {},
      frame.layers.flatMap(([layer, fields]) => [
        element("dt", {}, layer),
        element("dd", {}, fields.map((item) => field(layer, item))),
      ])),
    element("details", {}, element("summary", {}, "Bytes"), element("pre", {}, frame.hex)));
}

function rerunView(command) {
  const text = element("pre", {}, command);
  const button = element("button", { type: "button" }, "Copy");
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(text);
    navigator.clipboard?.writeText(command).then(() => (button.textContent = "Copied"), () => {});
  });
  return [element("h4", {}, "Run it again"), element("div", { class: "rerun" }, text, button)];
}

// `address` is the link to this view, and `first` the requirement whose finding leads.
function testView(test, address, first) {
  const findings = [...test.findings].sort((a, b) => (b.requirement === first) - (a.requirement === first));
  const captureName = `${test.id.replace(/[^\w.=-]+/g, "_")}.pcapng${test.gzipped ? ".gz" : ""}`;
  const credits = test.credits.map((place) => data.credited[place]).join(", ");
  const undrawn = test.pcapng && findings.length > 0 && !test.exchange?.rows &&
    "This page leaves the exchange out. Running the test alone draws it.";
  return element("div", { class: "test" },
    test.summary && element("p", {}, test.summary),
    test.cause && facts([[test.cut_short ? "Cut short" : "Cause", test.cause], ["Source", test.source]]),
    test.contradiction && facts([["Against its profile", test.contradiction]]),
    findings.map((finding) => findingView(finding, test.epoch)),
    test.stderr && [element("h4", {}, "The device's standard error"), element("pre", {}, test.stderr)],
    element("p", { class: "muted" }, test.problem || undrawn),
    test.exchange && element("div", { class: "exchange" },
      test.exchange.rows && ladderView(test.exchange),
      test.exchange.frames.length > 0 && element("div", {}, test.exchange.frames.map(frameView))),
    element("p", { class: "files" },
      element("a", { href: address }, "Link to this test"),
      test.pcapng && element("a", { href: test.pcapng, download: captureName }, "Download pcapng"),
      test.trace && element("a", { href: test.trace }, "Whole trace"),
      (test.files || []).map(([label, href]) => element("a", { href }, label))),
    test.placeholders && element("p", { class: "muted on-screen" },
      "To keep these frame numbers, the pcapng file has an empty frame for each one that the trace leaves out. ",
      "In Wireshark, the filter ", element("code", {}, "frame.cap_len > 0"), " hides them."),
    facts([["Logs", test.logs, "mono"], ["Simulator time at 0 µs", "epoch" in test && `${count(test.epoch)} ns`]]),
    test.rerun && rerunView(test.rerun),
    credits && element("details", {},
      element("summary", {}, `Requirements that held: ${test.credits.length}`), element("code", {}, credits)));
}
