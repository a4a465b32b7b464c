// The lists of causes, requirements and tests, and their filters.

const PAGE_SIZE = 50;
const MOST_CHOICES = 500;
const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const withoutProtocol = (id) => id.slice(id.indexOf("/") + 1);
const isNamed = (id, name) => id === name || withoutProtocol(id) === name;

// Each word is found in a text, or names an id as --select does: a glob, with or without the protocol.
function searchTerms(input) {
  const words = input.value.toLowerCase().split(/\s+/).map((word) => word.replace(/^["']|["']$/g, ""));
  return words.filter(Boolean).map((word) => {
    const pattern = word.replace(/\/$/, "").replace(/\[(!?)((?:\w-\w|[\w,=.])+)\]|\W/g, (match, negated, set) =>
      (set ? `[${negated && "^"}${set}]` : { "*": ".*", "?": "." }[match] ?? `\\${match}`));
    try {
      const glob = new RegExp(`^([^/]*/)?${pattern.replace(/(\.\*)+/g, ".*")}(/.*)?$`, "i");
      return { word, namesId: (id) => glob.test(id) };
    } catch {
      return { word, namesId: () => false }; // A range such as [9-0].
    }
  });
}

// Causes

function showCause(details, testId) {
  const tests = details.dataset.tests.split(" ").map((place) => data.tests[place]);
  const test = tests.find(({ id }) => id === testId) ?? tests[0];
  const offered = [...new Set([...tests.slice(0, MOST_CHOICES), test])];
  const choice = element("select", {}, offered.map(({ id }) => element("option", { value: id }, id)));
  const shown = element("div", {});
  const place = () => [["cause", details.dataset.cause], ["test", choice.value]];
  const show = () => shown.replaceChildren(
    element("p", { class: "line print-only" }, "Evidence from ", element("code", {}, choice.value)),
    testView(offered[choice.selectedIndex], linkTo(place()), details.dataset.requirement));
  choice.value = test.id;
  choice.addEventListener("change", () => {
    show();
    notePlace(place());
  });
  const picker = element("div", { class: "filters" }, element("label", { class: "wide" }, "Test", choice));
  details.querySelector(".evidence").replaceChildren(picker, shown);
  show();
}

function fillCause(details) {
  if (!details.querySelector(".test")) showCause(details);
}

function openCause(name, testId) {
  const details = all(".cause").find(({ dataset }) => dataset.cause === name);
  if (details) showCause(details, testId);
  return details;
}

// Requirements

const rowOfRequirement = (name) => all("tr[data-id]").find(({ dataset }) => isNamed(dataset.id, name));

function filterRequirements() {
  const terms = searchTerms(one("#requirement-search"));
  const chosen = all("#requirements select").filter((select) => select.value);
  const matches = (row) =>
    chosen.every((select) => row.dataset[select.name] === select.value) &&
    terms.every(({ word, namesId }) => row.textContent.toLowerCase().includes(word) || namesId(row.dataset.id));
  let shown = 0;
  for (const chapter of all(".chapter")) {
    const rows = all("tr[data-outcome]", chapter);
    for (const row of rows) row.hidden = !matches(row);
    const left = rows.filter((row) => !row.hidden).length;
    chapter.hidden = left === 0;
    chapter.open = terms.length + chosen.length > 0;
    shown += left;
  }
  one("#requirement-count").value = `${count(shown)} of ${count(all("tr[data-outcome]").length)}`;
}

// Tests

const worstFirst = [...data.tests].sort((a, b) => data.order.indexOf(a.outcome) - data.order.indexOf(b.outcome));
let matchingTests = [];

function searchText(test) {
  const findings = test.findings.flatMap((finding) => [finding.requirement, finding.message]);
  return (test.text ??= [test.id, test.summary, test.cause, test.contradiction, ...findings].join(" ").toLowerCase());
}

function matchesTerm({ word, namesId }) {
  const credits = data.credited.flatMap((name, place) => (isNamed(name.toLowerCase(), word) ? [place] : []));
  return (test) =>
    searchText(test).includes(word) || namesId(test.id) || credits.some((place) => test.credits.includes(place));
}

// A user's own tests count only for the user's own requirements, as on the requirement's row.
const countsFor = (requirement) => (test) => Boolean(test.house) === data.house.includes(requirement);

function filterTests() {
  const [outcome, broke, held] = ["#test-outcome", "[name=broke]", "[name=held]"].map((name) => one(name).value);
  const credit = data.credited.indexOf(held);
  const conditions = searchTerms(one("#test-search")).map(matchesTerm);
  if (outcome) conditions.push((test) => test.outcome === outcome);
  if (broke) conditions.push(countsFor(broke), (test) => test.findings.some((item) => item.requirement === broke));
  if (held) conditions.push(countsFor(held), (test) => test.credits.includes(credit));
  matchingTests = worstFirst.filter((test) => conditions.every((holds) => holds(test)));

  const requirement = broke || held;
  one("#test-scope").replaceChildren(...(requirement ? [
    "Only the tests in which ", element("a", { href: linkTo([["requirement", requirement]]) }, requirement),
    broke ? " was broken. " : " held. ", element("a", { href: "#tests" }, "Show all tests"),
  ] : []));
  one("#test-count").value = `${count(matchingTests.length)} of ${count(data.tests.length)}`;
  one("#test-list").replaceChildren();
  showMoreTests();
}

function testRow(test) {
  const broke = one("[name=broke]").value;
  const finding = test.findings.find(({ requirement }) => requirement === broke) ?? test.findings[0];
  const reason = (test.outcome !== "error" && finding?.message) || test.cause || test.contradiction;
  const row = element("details", { "data-test": test.id },
    element("summary", {}, badge(test.outcome), " ", element("code", {}, test.id),
      reason && element("span", { class: "line muted" }, reason)));
  row.addEventListener("toggle", () => fillTest(row, test));
  return row;
}

function fillTest(row, test) {
  if (!row.querySelector(".test")) row.append(testView(test, linkTo([["test", test.id]]), one("[name=broke]").value));
}

function showMoreTests(upTo = 0) {
  const list = one("#test-list");
  const rows = matchingTests.slice(list.children.length, upTo + PAGE_SIZE).map(testRow);
  for (const row of rows) list.append(row);
  one("#more-tests").hidden = list.children.length === matchingTests.length;
  return rows;
}

function openTest(name) {
  const place = matchingTests.findIndex(({ id }) => isNamed(id, name));
  if (place < 0) return null;
  showMoreTests(place);
  const row = one("#test-list").children[place];
  fillTest(row, matchingTests[place]);
  return row;
}

const filters = { requirements: filterRequirements, tests: filterTests };

for (const cause of all(".cause")) cause.addEventListener("toggle", () => fillCause(cause));
one("#more-tests").addEventListener("click", () => {
  showMoreTests(one("#test-list").children.length)[0].firstChild.focus();
});

let openedForPrint = [];
addEventListener("beforeprint", () => {
  all(".cause").forEach(fillCause);
  openedForPrint = all("details:is(.prints, .cause):not([open])");
  for (const details of openedForPrint) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
});
