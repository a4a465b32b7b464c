// The address holds all that the page shows, so a link, a reload and Back give the same view.
// After the # come a place, and then any filters:
//
//   #requirement=ID    #test=ID    #cause=NAME    #cause=NAME&test=ID
//   #requirements&outcome=fail&level=must    #tests&broke=ID

const filterControls = all("[data-filters] [name]");
let lastEdited = null;

// Mail programs end a link at a space or a bracket, and drop a full stop at its end.
const encode = (text) => encodeURIComponent(text.toWellFormed())
  .replaceAll("%2F", "/")
  .replace(/[!'()*]|\.$/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);

const linkTo = (pairs) => `#${pairs.map(([name, value]) => (value ? `${name}=${encode(value)}` : name)).join("&")}`;
const filtersInForce = () => filterControls.filter(({ value }) => value).map(({ name, value }) => [name, value]);

// Notes where the reader is, without a new step in the history.
function notePlace(place) {
  history.replaceState(null, "", linkTo([...place, ...filtersInForce()]));
}

function keepFiltersInSectionLinks() {
  for (const link of all("nav a")) link.hash = linkTo([[link.hash.slice(1).split("&")[0]], ...filtersInForce()]);
}

// Each change of a filter is a step for Back, but the letters of one search are a single step.
function onFilterEdited({ target }) {
  const section = target.closest("section").id;
  const address = linkTo([[section], ...filtersInForce()]);
  if (target === lastEdited && target.type === "search") history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  lastEdited = target;
  filters[section]();
  keepFiltersInSectionLinks();
}

function findPlace(address) {
  if (address.has("cause")) return openCause(address.get("cause"), address.get("test"));
  if (address.has("test")) return openTest(address.get("test"));
  if (address.has("requirement")) return rowOfRequirement(address.get("requirement"));
  return document.getElementById([...address.keys()][0]);
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const changed = new Set();
  for (const control of filterControls) {
    const wanted = address.get(control.name) ?? "";
    if (control.value !== wanted) changed.add(control.closest("section").id);
    control.value = wanted;
  }
  for (const section of changed) filters[section]();
  keepFiltersInSectionLinks();
  lastEdited = null;

  const place = findPlace(address);
  const kind = ["cause", "test", "requirement"].find((name) => address.has(name));
  one("#not-found").textContent = kind && !place ? `This report has no ${kind} ${address.get(kind)}.` : "";
  one(".linked")?.classList.remove("linked");
  if (kind) place?.classList.add("linked");
  for (let inside = place; inside; inside = inside.parentElement) if (inside.tagName === "DETAILS") inside.open = true;
  (place ?? (kind && one("#not-found")))?.scrollIntoView();
}

for (const bar of all("[data-filters]")) bar.addEventListener("input", onFilterEdited);
document.addEventListener("click", ({ target }) => {
  // A link to the present address fires no hashchange.
  if (target.closest("a")?.href === location.href) setTimeout(followAddress);
  const details = target.closest("summary")?.parentElement;
  const kind = ["cause", "test"].find((name) => details?.dataset[name]);
  if (kind && !details.open) notePlace([[kind, details.dataset[kind]]]);
});
addEventListener("hashchange", followAddress);

for (const filter of Object.values(filters)) filter();
followAddress();
