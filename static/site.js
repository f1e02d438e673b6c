// Adds sorting and filters to the table of papers, and opens folded content
// when it is linked to or printed. A classic script, so that it runs from file://.
(function () {
  "use strict";

  /**
   * A cell's value for sorting: its data-key, or else the number that it starts with.
   * @param {HTMLTableCellElement} cell
   * @returns {number} NaN for a cell without one, such as "n/a"
   */
  function numberIn(cell) {
    return parseFloat(cell.dataset.key ?? cell.textContent ?? "");
  }

  /**
   * Orders rows by a column. Rows without a value come last in either direction.
   * @param {HTMLTableSectionElement} body
   * @param {number} column
   * @param {boolean} ascending
   */
  function sortRows(body, column, ascending) {
    const sign = ascending ? 1 : -1;
    const collator = new Intl.Collator("en", { numeric: true });
    const keyed = Array.from(body.rows, (row) => ({
      row,
      text: row.cells[column].textContent ?? "",
      number: numberIn(row.cells[column]),
    }));
    keyed.sort((a, b) => {
      if (column === 0) return sign * collator.compare(a.text, b.text);
      return Number(isNaN(a.number)) - Number(isNaN(b.number)) || sign * (a.number - b.number) || 0;
    });
    body.append(...keyed.map(({ row }) => row));
  }

  /** @param {HTMLTableElement} table */
  function enableSorting(table) {
    const headings = Array.from(table.rows[0].cells);
    headings.forEach((heading, column) => {
      const button = document.createElement("button");
      button.type = "button";
      button.append(...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => {
        // Titles start from A, and numbers from the highest.
        const ascending = heading.ariaSort ? heading.ariaSort === "descending" : column === 0;
        for (const other of headings) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
        sortRows(table.tBodies[0], column, ascending);
      });
    });
  }

  /**
   * Lower case without accents, so that "muller" finds Müller.
   * @param {string} text
   * @returns {string}
   */
  function fold(text) {
    return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  }

  /**
   * @param {HTMLTableElement} table
   * @param {HTMLElement} filters
   */
  function enableFilters(table, filters) {
    const search = filters.querySelector("input");
    const tally = filters.querySelector("output");
    if (!search || !tally) return;
    const menus = Array.from(filters.querySelectorAll("select"));
    const papers = Array.from(table.tBodies[0].rows, (row) => ({
      row,
      text: fold(`${row.cells[0].textContent} ${row.dataset.id}`),
    }));
    const apply = () => {
      const words = fold(search.value).split(/\s+/);
      for (const { row, text } of papers) {
        const chosen = menus.every((menu) => menu.value === "" || menu.value === row.dataset[menu.name]);
        row.hidden = !chosen || !words.every((word) => text.includes(word));
      }
      tally.value = `Showing ${papers.filter(({ row }) => !row.hidden).length} of ${papers.length}`;
    };
    filters.addEventListener("input", apply);
    // Going back restores the controls without an input event.
    window.addEventListener("pageshow", apply);
    filters.hidden = false;
  }

  function revealTarget() {
    const target = document.getElementById(location.hash.slice(1));
    const folded = target?.closest("details");
    if (target && folded && !folded.open) {
      folded.open = true;
      target.scrollIntoView();
    }
  }

  function unfoldForPrint() {
    const folded = Array.from(document.querySelectorAll("details")).filter((details) => !details.open);
    for (const details of folded) details.open = true;
    window.addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
  }

  /** On a narrow screen a map scrolls sideways, and should start at its thesis. */
  function centreThesis() {
    const canvas = document.querySelector(".canvas");
    const thesis = canvas?.querySelector(".top")?.getBoundingClientRect();
    if (canvas && thesis) canvas.scrollLeft += thesis.left + thesis.width / 2 - window.innerWidth / 2;
  }

  const matrix = document.getElementById("matrix");
  const filters = document.getElementById("filters");
  if (matrix instanceof HTMLTableElement && filters) {
    enableSorting(matrix);
    enableFilters(matrix, filters);
  }
  centreThesis();
  revealTarget();
  window.addEventListener("hashchange", revealTarget);
  window.addEventListener("beforeprint", unfoldForPrint);
})();
