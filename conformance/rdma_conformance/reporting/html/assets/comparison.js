"use strict";
// The switch that hides rows. It is kept in the address, as `#requirements&only=differences`, so it can be linked to.

const only = document.getElementById("only");
const suffix = () => (only.checked ? `&only=${only.value}` : "");
const section = (address) => address.slice(1).split("&")[0];

function followAddress() {
  only.checked = new URLSearchParams(location.hash.slice(1)).get("only") === only.value;
  for (const link of document.querySelectorAll("nav a:not([download])")) link.hash = section(link.hash) + suffix();
  document.getElementById(section(location.hash))?.scrollIntoView();
}

only.addEventListener("change", () => {
  history.pushState(null, "", `#${suffix().slice(1)}`);
  followAddress();
});
addEventListener("hashchange", followAddress);
followAddress();
