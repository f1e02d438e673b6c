// The search page.

/** @typedef {{href: string, text: string, context: string, badge: string, tone: string, ocr?: boolean}} SearchEntry */

const RESULTS_AT_ONCE = 30;

/**
 * @param {SearchEntry} entry
 * @param {string[]} words
 */
function resultOf(entry, words) {
  const pieces = entry.text.split(/([\p{L}\p{N}\p{M}]+)/u).map((piece) => {
    const matches = wordsOf(piece).some((word) => words.some((wanted) => (wanted.length < SHORTEST_PREFIX ? word === wanted : word.startsWith(wanted))));
    return matches ? create("mark", "", piece) : piece;
  });
  const link = Object.assign(create("a", "title", ...pieces), { href: entry.href, dir: "auto" });
  const context = create("p", "tags", entry.context, " ", entry.ocr ? create("span", "badge middling", "OCR") : "");
  return create("li", "", create("span", `badge ${entry.tone}`, entry.badge), create("div", "", link, context));
}

/**
 * Whole words come before the starts of longer ones.
 * @param {string} query
 * @param {string | null} kind
 * @param {number} limit
 */
async function findResults(query, kind, limit) {
  const index = await openIndex("", "");
  const scores = await scoreQuery(index, query);
  const [from, to] = Object.entries(index.kinds).find(([name]) => name === kind)?.[1] ?? [0, index.count];
  const numbers = Array.from(scores.keys()).slice(from, to).filter((number) => scores[number]).sort((a, b) => scores[b] - scores[a]);
  const entries = /** @type {SearchEntry[]} */ (await Promise.all(numbers.slice(0, limit).map((number) => entryOf(index, number))));
  const words = readQuery(query).words.map(({ word }) => word);
  return { total: numbers.length, results: entries.map((entry) => resultOf(entry, words)) };
}

function enableSearch() {
  const group = document.getElementById("search");
  const list = document.getElementById("results");
  const more = document.getElementById("more");
  if (!group || !list || !more) return;
  const change = connectControls(group, list, async (view) => {
    const query = view.get("q")?.trim();
    const limit = Math.max(Number(view.get("shown")) || 0, RESULTS_AT_ONCE);
    const { total, results } = query ? await findResults(query, view.get("kind"), limit) : { total: 0, results: [] };
    return () => {
      list.replaceChildren(...results);
      more.hidden = total <= limit;
      return query ? `${total || "No"} ${total === 1 ? "result" : "results"}` : "";
    };
  });
  more.addEventListener("click", () => change({ shown: String(list.children.length + RESULTS_AT_ONCE) }));
  group.querySelector("input")?.focus({ preventScroll: true });
}

enableSearch();
