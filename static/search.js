// The search page. render/corpus/search writes the index and explains it.

/**
 * @typedef {{href: string, text: string, context: string, badge: string, tone: string, ocr?: boolean}} SearchEntry
 * @typedef {{kinds: Record<string, [number, number]>, entriesPerShard: number, maxWordLength: number, firstWords: string[]}} Catalogue
 * @typedef {Record<string, number[]>} WordShard
 */

const RESULTS_AT_ONCE = 30;
/** A shorter word must match whole, since it would start too many others. */
const SHORTEST_PREFIX = 3;

/** @type {Map<string, Promise<unknown>>} */
const searchShards = new Map();
/** @type {Map<string, (shard: unknown) => void>} */
const awaitedShards = new Map();

/**
 * Every script of the index is one call of this.
 * @param {string} name
 * @param {unknown} shard
 */
function receiveSearchShard(name, shard) {
  awaitedShards.get(name)?.(shard);
}

/** @param {string} name */
function loadShard(name) {
  if (!searchShards.has(name)) {
    const loading = new Promise((resolve, reject) => {
      awaitedShards.set(name, resolve);
      const script = Object.assign(create("script", ""), { src: `assets/search/${name}.js` });
      script.addEventListener("error", () => {
        searchShards.delete(name);
        reject(new Error(`${script.src} could not be loaded`));
      });
      document.head.append(script);
    });
    searchShards.set(name, loading);
  }
  return searchShards.get(name);
}

/**
 * Must agree with its namesake in render/corpus/search.
 * @param {string} text
 * @param {number} maxLength
 */
function wordsOf(text, maxLength) {
  const spaced = fold(text).replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ");
  return (spaced.match(/[\p{L}\p{Nd}]+/gu) ?? []).map((word) => Array.from(word).slice(0, maxLength).join(""));
}

/**
 * @param {string} word
 * @param {string} wanted
 */
function answers(word, wanted) {
  return wanted.length < SHORTEST_PREFIX ? word === wanted : word.startsWith(wanted);
}

/**
 * The numbers of the entries that hold a word, each with whether it holds it whole.
 * @param {string} wanted
 * @param {Catalogue} catalogue
 */
async function entriesWith(wanted, { firstWords }) {
  const loading = firstWords.flatMap((first, i) => {
    const spans = first <= wanted && (i + 1 === firstWords.length || wanted < firstWords[i + 1]);
    return spans || answers(first, wanted) ? [loadShard(`words-${i}`)] : [];
  });
  /** @type {Map<number, boolean>} */
  const found = new Map();
  for (const shard of /** @type {WordShard[]} */ (await Promise.all(loading))) {
    for (const word of Object.keys(shard).filter((word) => answers(word, wanted))) {
      let number = 0;
      for (const gap of shard[word]) {
        number += gap;
        found.set(number, found.get(number) || word === wanted);
      }
    }
  }
  return found;
}

/**
 * The numbers of the entries that hold every word. Whole words come before the starts of longer ones.
 * @param {string[]} words
 * @param {string} kind
 * @param {Catalogue} catalogue
 */
async function findEntries(words, kind, catalogue) {
  const sets = await Promise.all(words.map((word) => entriesWith(word, catalogue)));
  const [from, to] = Object.entries(catalogue.kinds).find(([name]) => name === kind)?.[1] ?? [0, Infinity];
  return Array.from(sets[0]?.keys() ?? [])
    .filter((number) => from <= number && number < to && sets.every((set) => set.has(number)))
    .map((number) => ({ number, whole: sets.filter((set) => set.get(number)).length }))
    .sort((a, b) => b.whole - a.whole || a.number - b.number)
    .map(({ number }) => number);
}

/**
 * @param {number} number
 * @param {string[]} words
 * @param {Catalogue} catalogue
 */
async function resultOf(number, words, { entriesPerShard, maxWordLength }) {
  const shard = /** @type {SearchEntry[]} */ (await loadShard(`entries-${Math.floor(number / entriesPerShard)}`));
  const entry = shard[number % entriesPerShard];
  const pieces = entry.text.split(/([\p{L}\p{N}\p{M}]+)/u).map((piece) => {
    const matches = wordsOf(piece, maxWordLength).some((word) => words.some((wanted) => answers(word, wanted)));
    return matches ? create("mark", "", piece) : piece;
  });
  const link = Object.assign(create("a", "title", ...pieces), { href: entry.href, dir: "auto" });
  const context = create("p", "tags", entry.context, " ", entry.ocr ? create("span", "badge middling", "OCR") : "");
  return create("li", "", create("span", `badge ${entry.tone}`, entry.badge), create("div", "", link, context));
}

function enableSearch() {
  const group = document.getElementById("search");
  const tally = group?.querySelector("output");
  const list = document.getElementById("results");
  const more = document.getElementById("more");
  if (!group || !tally || !list || !more) return;
  let latest = 0;

  /**
   * @param {string} query
   * @param {string} kind
   * @param {number} limit
   */
  const search = async (query, kind, limit) => {
    const turn = ++latest;
    /** @type {HTMLElement[]} */
    let results = [];
    let message = "";
    let total = 0;
    try {
      if (query.trim()) {
        const catalogue = /** @type {Catalogue} */ (await loadShard("catalogue"));
        const words = wordsOf(query, catalogue.maxWordLength);
        const numbers = await findEntries(words, kind, catalogue);
        if (turn !== latest) return;
        results = await Promise.all(numbers.slice(0, limit).map((number) => resultOf(number, words, catalogue)));
        total = numbers.length;
        message = total === 1 ? "1 result" : `${total || "No"} results`;
      }
    } catch (error) {
      message = `The search could not run. ${error}`;
    }
    if (turn !== latest) return;
    list.replaceChildren(...results);
    tally.value = message;
    more.hidden = total <= limit;
    more.onclick = () => search(query, kind, limit + RESULTS_AT_ONCE);
  };
  connectControls(group, ({ q, kind }) => search(q, kind, RESULTS_AT_ONCE));
  group.querySelector("input")?.focus();
}

enableSearch();
