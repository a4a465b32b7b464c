// Filters, lists and navigation.

const PAGE_SIZE = 50;
const MOST_CHOICES = 500;
const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const wordsOf = (input) => input.value.toLowerCase().split(/\s+/).filter(Boolean);

function onFirstOpen(details, fill) {
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

function fillCause(details) {
  const tests = details.dataset.tests.split(" ").slice(0, MOST_CHOICES).map((place) => data.tests[place]);
  const choice = element("select", {}, tests.map((test) => element("option", {}, test.id)));
  const shown = element("div", {});
  const show = () => shown.replaceChildren(testView(tests[choice.selectedIndex], details.dataset.requirement));
  choice.addEventListener("change", show);
  const picker = element("div", { class: "filters" }, element("label", { class: "wide" }, "Test", choice));
  details.querySelector("summary").after(picker, shown);
  show();
}

function filterRequirements() {
  const words = wordsOf(one("#requirement-search"));
  const chosen = all("#requirements select").filter((select) => select.value);
  const matches = (row) =>
    chosen.every((select) => row.dataset[select.name] === select.value) &&
    words.every((word) => row.textContent.toLowerCase().includes(word));
  let shown = 0;
  for (const chapter of all(".chapter")) {
    const rows = all("tr[data-outcome]", chapter);
    for (const row of rows) row.hidden = !matches(row);
    const left = rows.filter((row) => !row.hidden).length;
    chapter.hidden = left === 0;
    chapter.open = words.length + chosen.length > 0;
    shown += left;
  }
  one("#requirement-count").value = `${count(shown)} of ${count(all("tr[data-outcome]").length)}`;
}

const worstFirst = [...data.tests].sort((a, b) => data.order.indexOf(a.outcome) - data.order.indexOf(b.outcome));
let matchingTests = [];

function searchText(test) {
  const findings = test.findings.flatMap((finding) => [finding.requirement, finding.message]);
  return (test.text ??= [test.id, test.summary, test.cause, test.contradiction, ...findings].join(" ").toLowerCase());
}

function filterTests() {
  const outcome = one("#test-outcome").value;
  const terms = wordsOf(one("#test-search")).map((word) => ({
    word,
    credit: data.credited.findIndex((name) => name.toLowerCase() === word),
  }));
  matchingTests = worstFirst.filter((test) =>
    (!outcome || test.outcome === outcome) &&
    terms.every(({ word, credit }) => searchText(test).includes(word) || test.credits.includes(credit)));
  one("#test-count").value = `${count(matchingTests.length)} of ${count(data.tests.length)}`;
  one("#test-list").replaceChildren();
  showMoreTests();
}

function testRow(test) {
  const reason = (test.outcome !== "error" && test.findings[0]?.message) || test.cause || test.contradiction;
  const row = element("details", {},
    element("summary", {}, badge(test.outcome), " ", element("code", {}, test.id),
      reason && element("span", { class: "line muted" }, reason)));
  return onFirstOpen(row, () => row.append(testView(test)));
}

function showMoreTests() {
  const list = one("#test-list");
  const rows = matchingTests.slice(list.children.length, list.children.length + PAGE_SIZE).map(testRow);
  list.append(...rows);
  one("#more-tests").hidden = list.children.length === matchingTests.length;
  return rows;
}

function findTests(requirement) {
  one("#test-search").value = requirement;
  one("#test-outcome").value = "";
  filterTests();
  one("#tests").scrollIntoView();
  one("#test-search").focus({ preventScroll: true });
}

function openTarget(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

for (const cause of all(".cause")) onFirstOpen(cause, () => fillCause(cause));
one("#requirements .filters").addEventListener("input", filterRequirements);
one("#tests .filters").addEventListener("input", filterTests);
one("#more-tests").addEventListener("click", () => showMoreTests()[0].firstChild.focus());
document.addEventListener("click", ({ target }) => {
  if (target.dataset.find) findTests(target.dataset.find);
  if (target.hash) openTarget(target.hash);
});

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = all("details.prints:not([open])");
  for (const details of openedForPrint) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
});

filterRequirements();
filterTests();
openTarget(location.hash);
