// Filters and the search box. The page's address is their only state, so any view can be shared, reloaded and gone back to.

/**
 * This page's address with some values changed. An empty one is dropped, and so is the reader's place among the results.
 * @param {Record<string, string>} values
 */
function addressWith(values) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries({ page: "", shown: "", ...values })) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  return address;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} value
 */
function setControl(control, value) {
  // The address may ask for something that the corpus does not have.
  if (control instanceof HTMLSelectElement && !Array.from(control.options).some((option) => option.value === value)) control.add(new Option(value));
  if (control.value !== value) control.value = value;
}

/**
 * Shows a group of controls, and keeps them and the rows in step with the address.
 * @param {HTMLElement} group
 * @param {HTMLElement} rows
 * @param {(view: URLSearchParams) => Promise<() => string>} prepare Loads a view. What it returns draws it, and gives the tally.
 * @returns {(values: Record<string, string>) => Promise<void>} Changes the view.
 */
function connectControls(group, rows, prepare) {
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const controls = group.querySelectorAll("input, select");
  const tally = group.querySelector("output") ?? create("output", "");
  /** @type {string | undefined} */
  let asked;

  const follow = async () => {
    if (asked === location.search) return;
    const own = (asked = location.search);
    const view = new URLSearchParams(own);
    for (const control of controls) setControl(control, view.get(control.name) ?? "");
    rows.ariaBusy = "true";
    const draw = await prepare(view).catch((error) => () => {
      rows.replaceChildren();
      return `This could not be shown. ${error}`;
    });
    if (asked !== own) return;
    tally.value = draw();
    rows.ariaBusy = null;
    // The browser has already tried this, before the rows were there.
    if (history.state?.top) scrollTo(0, history.state.top);
  };
  /** @param {Record<string, string>} values */
  const change = (values) => {
    history.replaceState(null, "", addressWith(values));
    return follow();
  };

  for (const control of controls) {
    control.autocomplete = "off";
    control.addEventListener("input", () => change({ [control.name]: control.value }));
  }
  document.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && history.replaceState({ top: scrollY }, ""), true);
  window.addEventListener("popstate", follow);
  group.hidden = false;
  follow();
  return change;
}
