// Sorting for the table of papers, and filters for every list. Both keep their state in the address.

/**
 * Orders rows by a cell's data-key, or else by the number that it starts with; the first column
 * goes by its text. Rows without a value, such as "n/a", come last in either direction.
 * @param {HTMLTableSectionElement} body
 * @param {number} column
 * @param {boolean} ascending
 */
function sortRows(body, column, ascending) {
  const sign = ascending ? 1 : -1;
  const collator = new Intl.Collator("en", { numeric: true });
  const keyed = Array.from(body.rows, (row) => {
    const text = row.cells[column].dataset.key ?? row.cells[column].textContent ?? "";
    return { row, text, number: parseFloat(text) };
  });
  keyed.sort((a, b) => {
    if (column === 0) return sign * collator.compare(a.text, b.text);
    return Number(isNaN(a.number)) - Number(isNaN(b.number)) || sign * (a.number - b.number) || 0;
  });
  body.append(...keyed.map(({ row }) => row));
}

/**
 * In the address, sort=core is ascending and sort=-core descending.
 * @param {HTMLTableElement} table
 */
function enableSorting(table) {
  const headings = Array.from(table.rows[0].cells);
  const wanted = new URLSearchParams(location.search).get("sort");
  headings.forEach((heading, column) => {
    const name = heading.dataset.sort?.toLowerCase();
    /** @param {boolean} ascending */
    const sort = (ascending) => {
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = ascending ? "ascending" : "descending";
      sortRows(table.tBodies[0], column, ascending);
      remember("sort", (ascending ? "" : "-") + name);
    };
    // Titles start from A, and numbers from the highest.
    heading.append(createButton(() => sort(heading.ariaSort ? heading.ariaSort === "descending" : column === 0), ...heading.childNodes));
    if (wanted === name || wanted === `-${name}`) sort(wanted === name);
  });
}

/**
 * The group's data-rows selects the rows. A menu filters on the data attribute of its own name, where "|" parts several values.
 * @param {Element} group
 */
function enableFilters(group) {
  const tally = group.querySelector("output");
  if (!(group instanceof HTMLElement) || !group.dataset.rows || !tally) return;
  /** @type {NodeListOf<HTMLElement>} */
  const elements = document.querySelectorAll(group.dataset.rows);
  // A table's row goes by its heading, since its figures would match any year.
  const rows = Array.from(elements, (row) => ({ row, text: fold(`${(row.querySelector("th") ?? row).textContent} ${row.dataset.id}`) }));
  connectControls(group, ({ text: query, ...menus }) => {
    const words = fold(query).split(/\s+/);
    for (const { row, text } of rows) {
      const chosen = Object.entries(menus).every(([name, value]) => value === "" || value === row.dataset[name] || row.dataset[name]?.split("|").includes(value));
      row.hidden = !chosen || !words.every((word) => text.includes(word));
    }
    const shown = rows.filter(({ row }) => !row.hidden);
    tally.value = shown.length < rows.length ? `Showing ${shown.length} of ${rows.length}` : `${rows.length} listed`;
    if (query || Object.values(menus).some(Boolean)) {
      for (const { row } of shown) row.closest("details")?.setAttribute("open", "");
    }
  });
}

document.querySelectorAll("table").forEach((table) => table.id === "matrix" && enableSorting(table));
document.querySelectorAll(".filters").forEach(enableFilters);
// The next page of a list keeps the order and the filters.
document.querySelector(".pager")?.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) target.search = location.search;
});
