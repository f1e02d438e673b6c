// Sorting, filters and Find for a whole list, whichever of its pages is open. render/view/listing.go writes the list's index.

/**
 * The numbers of the rows that a view has, in its order. In the address, sort=core is ascending and sort=-core descending.
 * Rows without a value come last either way, and ties stay worst first.
 * @param {Index} index
 * @param {URLSearchParams} view
 * @param {HTMLSelectElement[]} menus
 */
async function rowsIn(index, view, menus) {
  const text = view.get("text") ?? "";
  const tests = await Promise.all([
    ...(wordsOf(text).length > 0 ? [scoreQuery(index, text)] : []),
    ...menus.filter((menu) => menu.value).map((menu) => scoreTerms(index, [`@${menu.name}.${menu.selectedIndex}`])),
  ]);
  const numbers = (index.order ?? []).filter((number) => tests.every((scores) => scores[number]));
  const sort = view.get("sort") ?? "";
  const keys = Object.entries(index.keys ?? {}).find(([name]) => name === sort.replace(/^-/, ""))?.[1];
  const sign = sort.startsWith("-") ? -1 : 1;
  return keys ? numbers.sort((a, b) => Number(keys[a] < 0) - Number(keys[b] < 0) || sign * (keys[a] - keys[b])) : numbers;
}

/**
 * The ends, the neighbours, and ever longer strides, as on the pages that need no script.
 * @param {number} page From 1.
 * @param {number} pages
 * @param {string} anchor
 */
function pageLinks(page, pages, anchor) {
  const near = new Set([1, pages, page - 1, page, page + 1]);
  for (let stride = 2; stride < pages; stride *= 3) near.add(page - stride).add(page + stride);
  return Array.from(near).filter((n) => n >= 1 && n <= pages).sort((a, b) => a - b).map((n) => {
    const address = Object.assign(addressWith({ page: String(n) }), { hash: anchor });
    return Object.assign(create("a", "", String(n)), { href: address.href, ariaCurrent: n === page ? "page" : null });
  });
}

/**
 * A heading's data-sort is what its first click asks for, which puts the worst first.
 * @param {HTMLElement} heading
 * @param {(values: Record<string, string>) => unknown} change
 */
function enableSorting(heading, change) {
  const first = heading.dataset.sort ?? "";
  const second = first.startsWith("-") ? first.slice(1) : `-${first}`;
  heading.append(createButton(() => change({ sort: new URLSearchParams(location.search).get("sort") === first ? second : first }), ...heading.childNodes));
}

/**
 * @param {HTMLElement[]} headings
 * @param {string} sort
 */
function markSorting(headings, sort) {
  for (const heading of headings) {
    const sorted = heading.dataset.sort?.replace(/^-/, "") === sort.replace(/^-/, "");
    heading.ariaSort = !sorted ? null : sort.startsWith("-") ? "descending" : "ascending";
  }
}

/** @param {HTMLElement} group */
function enableList(group) {
  const section = group.closest("section");
  const rows = section?.querySelector("[data-rows]");
  if (!section || !(rows instanceof HTMLElement)) return;
  const { list = "", root = "", total } = group.dataset;
  const size = Number(group.dataset.size);
  const menus = Array.from(group.querySelectorAll("select")).filter((menu) => menu.name !== "sort");
  const headings = Array.from(section.querySelectorAll("th")).filter((heading) => heading.dataset.sort);
  const pagers = Array.from(section.querySelectorAll("nav")).filter((nav) => nav.matches(".pager"));
  const written = new Map([rows, ...pagers].map((element) => [element, Array.from(element.childNodes)]));
  const names = ["text", "sort", "page", ...menus.map((menu) => menu.name)];
  /** @param {URLSearchParams} view */
  const isAsWritten = (view) => !names.some((name) => view.get(name));
  const reset = createButton(() => {
    change(Object.fromEntries(names.map((name) => [name, ""])));
    group.querySelector("input")?.focus();
  }, "Reset");
  group.lastElementChild?.before(reset);

  const change = connectControls(group, rows, async (view) => {
    reset.hidden = isAsWritten(view);
    markSorting(headings, view.get("sort") ?? "");
    if (isAsWritten(view)) {
      return () => {
        for (const [element, children] of written) {
          if (element.firstChild !== children[0]) element.replaceChildren(...children);
          element.hidden = false;
        }
        return `${total} listed`;
      };
    }
    section.classList.add("filtered");
    const index = await openIndex(root, list);
    const numbers = await rowsIn(index, view, menus);
    const pages = Math.ceil(numbers.length / size);
    const page = Math.max(1, Math.min(parseInt(view.get("page") ?? "") || 1, pages));
    const from = (page - 1) * size;
    const html = await Promise.all(numbers.slice(from, from + size).map((number) => entryOf(index, number)));
    return () => {
      // The rows are the site's own markup, escaped when it was built.
      rows.innerHTML = html.join("");
      for (const pager of pagers) {
        pager.hidden = pages < 2;
        pager.replaceChildren(create("span", "", `${from + 1} to ${from + html.length} of ${numbers.length}`), ...pageLinks(page, pages, section.id));
      }
      return numbers.length < index.count ? `Showing ${numbers.length} of ${index.count}` : `${index.count} listed`;
    };
  });
  for (const heading of headings) enableSorting(heading, change);
  if (isAsWritten(new URLSearchParams(location.search))) return;
  // A shared view opens on itself: not on other rows while it loads, nor on whatever stands above the list.
  rows.replaceChildren();
  for (const pager of pagers) pager.hidden = true;
  if (!location.hash && group.getBoundingClientRect().top > innerHeight / 2) section.scrollIntoView();
}

document.querySelectorAll("div").forEach((group) => group.dataset.list && enableList(group));
